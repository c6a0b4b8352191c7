/** The code of any key that an input method has taken. */
const TAKEN = 229;

/**
 * On Linux xterm puts a selection in its hidden field. It learns what an input method typed from how
 * the field changed, and would send a Backspace for text that is shorter than the selection.
 */
export function clearForInputMethod(field: HTMLTextAreaElement, event: KeyboardEvent): void {
  const holdsSelection = field.selectionStart !== field.selectionEnd;
  if (event.keyCode === TAKEN && !event.isComposing && holdsSelection) field.value = '';
}
