import { create } from 'zustand';
import type { WindowState } from '../../shared/bridge';
import { EMPTY_INBOX, type InboxState } from '../../shared/inbox/items';
import { DEFAULT_SETTINGS } from '../../shared/settings/schema';
import {
  emptyLayout,
  focusedPaneOf,
  windowOf,
  type WindowLayout,
} from '../../shared/workspace/layout';
import type { PaneStatus } from '../../shared/workspace/status';

export interface Store extends WindowState {
  statuses: Record<string, PaneStatus>;
  inbox: InboxState;
}

/** A copy of what main last said. Nothing here is changed but by asking main. */
export const useStore = create<Store>(() => ({
  window: '',
  layout: emptyLayout(''),
  panes: {},
  statuses: {},
  inbox: EMPTY_INBOX,
  settings: DEFAULT_SETTINGS,
  settingsFile: '',
  hasScreenReader: false,
  problems: [],
  question: null,
  home: '',
  gpu: false,
}));

export function isFocused(pane: string): boolean {
  return focusedPaneOf(thisWindow(useStore.getState())) === pane;
}

export function thisWindow(store: Store): WindowLayout {
  return windowOf(store.layout, store.window);
}
