import type { readingCommands } from '../../shared/commands/reading';
import { focusedPaneOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';
import { openFind } from '../find/find-bar';
import { toggleCopyMode } from '../terminal/copy-mode/copy-mode-bar';
import type { PageHandlers } from './page-handlers';

const focused = (): string | undefined => focusedPaneOf(thisWindow(useStore.getState()));

export const readingHandlers: PageHandlers<keyof typeof readingCommands> = {
  'pane.find': () => openFind(focused()),
  'pane.copyMode': () => toggleCopyMode(focused()),
};
