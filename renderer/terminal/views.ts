import { focusedPaneOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';
import { useLook } from '../theme/look';
import { TerminalView } from './terminal-view';

/** Made when a pane is first shown, and kept until it leaves this window. */
const views = new Map<string, TerminalView>();

export function terminalView(pane: string): TerminalView {
  const view = views.get(pane) ?? new TerminalView(pane);
  views.set(pane, view);
  return view;
}

export function focusedTerminal(): TerminalView | undefined {
  return views.get(focusedPaneOf(thisWindow(useStore.getState())) ?? '');
}

useStore.subscribe((store, before) => {
  if (store.layout === before.layout) return;
  const here = new Set(thisWindow(store).tabs.flatMap((tab) => tab.recent));
  for (const [pane, view] of views) {
    if (here.has(pane)) continue;
    views.delete(pane);
    view.dispose();
  }
});

function applyOptions(): void {
  for (const view of views.values()) view.applyOptions();
}

useLook.subscribe(applyOptions);
useStore.subscribe((store, before) => {
  if (store.settings !== before.settings || store.panes !== before.panes) applyOptions();
});
