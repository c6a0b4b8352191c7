import type { editCommands } from '../../shared/commands/edit';
import { runCommand } from '../bridge/connection';
import { isTextField } from '../keys/events';
import { holdTypingForPaste } from '../keys/hold';
import { wholeSelection } from '../selection/whole-selection';
import { keyboardHolder } from '../workspace/pane-focus';
import { focusedTerminal } from '../terminal/views';
import type { PageHandlers } from './page-handlers';

export function selectedText(): string | undefined {
  const field = document.activeElement;
  if (isTextField(field) && !field.closest('.xterm')) {
    const text = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
    if (text) return text;
  }
  const terminal = keyboardHolder() === 'overlay' ? undefined : focusedTerminal()?.terminal;
  return terminal?.getSelection() || (wholeSelection() ?? getSelection()?.toString());
}

export const editHandlers: PageHandlers<keyof typeof editCommands> = {
  'edit.copy': async () => {
    const text = selectedText();
    if (text) await runCommand('clipboard.write', { text });
  },
  'edit.paste': () => {
    const request = runCommand('clipboard.paste', {});
    holdTypingForPaste(request);
    return request;
  },
};
