import { z } from 'zod';
import { command, returns } from './command';

export const transcriptCommands = {
  /** A picture that the pane's transcript shows, as a data URL. */
  'agent.image': command({
    args: z.object({ pane: z.string(), path: z.string() }),
    result: returns<string>(),
    from: ['window'],
    destroys: false,
  }),
};
