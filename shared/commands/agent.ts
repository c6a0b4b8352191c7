import { z } from 'zod';
import { DECISIONS } from '../agent/requests';
import { command, returns } from './command';

const pane = z.string();

export const agentCommands = {
  'agent.send': command({
    args: z.object({ pane, text: z.string(), attachments: z.array(z.string()).default([]) }),
    result: returns<{ held: boolean }>(),
    destroys: false,
  }),
  'agent.answer': command({
    args: z.object({
      pane,
      approval: z.string(),
      decision: z.enum(DECISIONS),
      answers: z.array(z.array(z.string())).default([]),
    }),
    destroys: false,
  }),
  'agent.interrupt': command({ args: z.object({ pane }), destroys: false }),
  'agent.releaseQueue': command({ args: z.object({ pane }), destroys: false }),
};
