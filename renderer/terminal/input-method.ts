import { isComposing } from '../keys/events';

/**
 * On Linux xterm puts a selection in its hidden field. It learns what an input method typed from how
 * the field changed, and would send a Backspace for text that is shorter than the selection.
 */
export function clearForInputMethod(field: HTMLTextAreaElement, event: KeyboardEvent): void {
  const holdsSelection = field.selectionStart !== field.selectionEnd;
  const isFirstKey = isComposing(event) && !event.isComposing;
  if (isFirstKey && holdsSelection) field.value = '';
}
