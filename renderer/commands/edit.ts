import type { editCommands } from '../../shared/commands/edit';
import { runCommand } from '../bridge/connection';
import { focusedTerminal } from '../terminal/views';
import type { PageHandlers } from './page-handlers';

export const editHandlers: PageHandlers<keyof typeof editCommands> = {
  'edit.copy': async () => {
    const text = focusedTerminal()?.terminal.getSelection() || getSelection()?.toString();
    if (text) await runCommand('clipboard.write', { text });
  },
  'edit.paste': () => runCommand('clipboard.paste', {}),
};
