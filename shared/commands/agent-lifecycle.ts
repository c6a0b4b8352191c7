import { z } from 'zod';
import { command, paneReference, returns } from './command';

const onAgent = z.object({ pane: paneReference });
const onMessage = onAgent.extend({ message: z.string() });

export const agentLifecycleCommands = {
  /** The message is not sent until `agent.endEdit`, or until its view closes. */
  'agent.beginEdit': command({ args: onMessage, from: ['window'] }),
  /** Without a text, the message stays as it was. */
  'agent.endEdit': command({ args: onMessage.extend({ text: z.string().optional() }) }),
  'agent.moveQueued': command({ args: onMessage.extend({ by: z.int() }) }),
  'agent.removeQueued': command({ args: onMessage }),
  'agent.sendNow': command({ args: onMessage }),
  'agent.retry': command({ args: onAgent }),
  /** Without a key it begins in the browser, and gives the page to open. */
  'agent.signIn': command({
    args: onAgent.extend({ apiKey: z.string().trim().min(1).optional() }),
    result: returns<{ url: string | null }>(),
    from: ['window'],
  }),
  'agent.cancelSignIn': command({ args: onAgent }),
};
