import { quotePath } from '../../shared/terminal/quote-path';
import { isTerminal, type Pane } from '../../shared/workspace/pane';
import { useStore } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { attach, attachPasted } from '../composer/attach';
import { pasteInOnly } from '../terminal/typing';
import { showToast } from '../workspace/notices';

function paneUnder(event: DragEvent): { frame: HTMLElement; pane: Pane } | undefined {
  if (!event.dataTransfer?.types.includes('Files') || !(event.target instanceof Element)) {
    return undefined;
  }
  const frame = event.target.closest<HTMLElement>('[data-pane]');
  const pane = useStore.getState().panes[frame?.dataset.pane ?? ''];
  return frame && pane ? { frame, pane } : undefined;
}

function unmark(): void {
  for (const frame of document.querySelectorAll('[data-drop]')) frame.removeAttribute('data-drop');
}

function onOver(event: DragEvent): void {
  const under = paneUnder(event);
  if (!under?.frame.dataset.drop) unmark();
  if (!under || !event.dataTransfer) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'copy';
  under.frame.dataset.drop = isTerminal(under.pane) ? 'Drop to paste paths' : 'Drop to attach';
}

function onDrop(event: DragEvent): void {
  unmark();
  const pane = paneUnder(event)?.pane;
  if (!pane) return;
  event.preventDefault();
  const { muntin } = window;
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!isTerminal(pane)) {
    invoke('pane.focus', { pane: pane.id });
    return attach(pane.id, files);
  }
  const found = files.map((file) => muntin.pathOf(file));
  const paths = found.filter((path) => path !== '');
  if (paths.length < found.length) showToast('that is not a file on this machine; save it first');
  if (paths.length === 0) return;
  invoke('pane.focus', { pane: pane.id });
  const words = paths.map((path) => `${quotePath(path, muntin.platform)} `);
  pasteInOnly(pane.id, words.join(''));
}

/** Dropped files become quoted paths in a terminal. For an agent they are attached, as are pasted ones. */
export function listenForFiles(signal: AbortSignal): void {
  window.addEventListener('dragenter', onOver, { signal });
  window.addEventListener('dragover', onOver, { signal });
  window.addEventListener('dragleave', (event) => event.relatedTarget ?? unmark(), { signal });
  window.addEventListener('drop', onDrop, { signal });
  window.addEventListener('paste', attachPasted, { signal });
}
