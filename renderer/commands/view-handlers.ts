import type { ViewCommandId } from '../../shared/commands/table';
import { runCommand } from '../bridge/connection';
import { focusedTerminal } from '../terminal/views';

export const viewHandlers: Record<ViewCommandId, () => void | Promise<void>> = {
  'edit.copy': async () => {
    const text = focusedTerminal()?.terminal.getSelection() ?? getSelection()?.toString();
    if (text) await runCommand('clipboard.write', { text });
  },
  'edit.paste': () => runCommand('clipboard.paste', {}),
};
