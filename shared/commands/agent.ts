import { z } from 'zod';
import { DECISIONS } from '../agent/requests';
import { command, returns } from './command';

const pane = z.string();

export const agentCommands = {
  'agent.send': command({
    args: z.object({ pane, text: z.string(), attachments: z.array(z.string()).default([]) }),
    result: returns<{ held: boolean }>(),
  }),
  'agent.answer': command({
    args: z.object({
      pane,
      approval: z.string(),
      decision: z.enum(DECISIONS),
      answers: z.array(z.array(z.string())).default([]),
    }),
  }),
  'agent.interrupt': command({ args: z.object({ pane }) }),
  'agent.releaseQueue': command({ args: z.object({ pane }) }),
};
