import type { keyCommands } from '../../shared/commands/keys';
import { showCheatSheet } from '../keys/cheat-sheet';
import { showPaneNumbers } from '../keys/pane-numbers';
import { answerShownApproval, focusShownApproval } from '../transcript/approval-keys';
import type { PageHandlers } from './page-handlers';

export const keyHandlers: PageHandlers<keyof typeof keyCommands> = {
  'help.keys': () => showCheatSheet(),
  'pane.focusByNumber': () => showPaneNumbers(),
  'agent.allow': () => answerShownApproval('allow'),
  'agent.allowForConversation': () => answerShownApproval('allow-conversation'),
  'agent.denyAndStop': () => answerShownApproval('stop'),
  'agent.focusRequest': focusShownApproval,
  'agent.deny': () => answerShownApproval('deny'),
};
