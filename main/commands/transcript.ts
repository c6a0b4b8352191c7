import type { transcriptCommands } from '../../shared/commands/transcript';
import { UserError } from '../../shared/errors';
import { isAgent } from '../controllers/agent/agent-controller';
import { transcriptImage } from '../controllers/agent/transcript-image';
import type { Handlers } from './context';

export const transcriptHandlers: Handlers<typeof transcriptCommands> = {
  'agent.image': (context, { pane, path }) => {
    const controller = context.controller(pane);
    if (!isAgent(controller)) throw new UserError(`pane ${pane} is not an agent`);
    return transcriptImage(controller.items(), path);
  },
};
