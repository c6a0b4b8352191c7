import { focusedPaneOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';

/** Gives the keyboard to the pane that looks focused, unless it has it. */
export function focusPaneInput(): void {
  const pane = focusedPaneOf(thisWindow(useStore.getState()));
  const frame = pane && document.querySelector<HTMLElement>(`[data-pane="${CSS.escape(pane)}"]`);
  if (!frame || frame.contains(document.activeElement)) return;
  (frame.querySelector<HTMLElement>('[data-pane-input]') ?? frame).focus();
}
