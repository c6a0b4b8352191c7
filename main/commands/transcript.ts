import type { transcriptCommands } from '../../shared/commands/transcript';
import { UserError } from '../../shared/errors';
import { LOCAL } from '../../shared/workspace/inherit';
import { isAgent } from '../controllers/agent/agent-controller';
import { transcriptImage } from '../controllers/agent/transcript-image';
import type { Handlers } from './context';

export const transcriptHandlers: Handlers<typeof transcriptCommands> = {
  'agent.image': (context, { pane, path }) => {
    const controller = context.controller(pane);
    if (!isAgent(controller)) throw new UserError(`pane ${pane} is not an agent`);
    return transcriptImage(controller.items(), path, async () => {
      const { environment, selection = [{ environment }] } = context.pane(pane);
      const [only, ...others] = selection;
      if (!only || others.length > 0) {
        throw new UserError('Codex does not say which of this pane’s environments it is in');
      }
      return only.environment === LOCAL
        ? null
        : context.app.environmentsOf(context.pane(pane)).find(only.environment);
    });
  },
};
