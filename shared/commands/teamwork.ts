import { z } from 'zod';
import { MAX_TIMER_MS } from '../workspace/status';
import { command, paneReference, returns } from './command';

export const teamworkCommands = {
  'agent.ask': command({
    args: z.object({
      pane: paneReference,
      text: z.string(),
      timeoutMs: z.int().min(0).max(MAX_TIMER_MS).optional(),
    }),
    /** The answer is null when the time ran out. */
    result: returns<{ answer: string | null }>(),
    from: ['cli'],
    destroys: false,
  }),
};
