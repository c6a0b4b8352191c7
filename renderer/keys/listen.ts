import { defaultKeymap, nameOfPress } from '../../shared/keys/keymap';
import { invoke } from '../commands/invoke';

/** Arrows with modifiers select by word, and a field that holds text needs them. */
function isEditingKey(event: KeyboardEvent): boolean {
  const field = event.target;
  return (
    event.key.startsWith('Arrow') &&
    (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) &&
    field.value !== '' &&
    !field.closest('.xterm')
  );
}

/** Takes bound keys before any pane sees them. */
export function listenForKeys(): void {
  const keymap = defaultKeymap(window.muntin.platform);
  const onKeyDown = (event: KeyboardEvent): void => {
    const id = keymap.get(nameOfPress(event));
    if (!id || event.isComposing || isEditingKey(event)) return;
    event.preventDefault();
    event.stopPropagation();
    invoke(id);
  };
  window.addEventListener('keydown', onKeyDown, { capture: true });
}
