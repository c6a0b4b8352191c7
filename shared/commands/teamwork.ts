import { z } from 'zod';
import { MAX_TIMER_MS } from '../workspace/status';
import { command, paneReference, returns } from './command';

export const teamworkCommands = {
  'agent.ask': command({
    args: z.object({
      pane: paneReference,
      text: z.string(),
      /** For a caller that asks again if main ends. It is told when the message is queued. */
      ticket: z.object({ id: z.uuid(), wasQueued: z.boolean() }).optional(),
      timeoutMs: z.int().min(0).max(MAX_TIMER_MS).optional(),
    }),
    /** The answer is null when the time ran out. */
    result: returns<{ answer: string | null }>(),
    from: ['cli'],
    destroys: false,
  }),
};
