import type { readingCommands } from '../../shared/commands/reading';
import { UserError } from '../../shared/errors';
import { focusedPaneOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';
import { openFind } from '../find/find-bar';
import { toggleCopyMode } from '../terminal/copy-mode/copy-mode-bar';
import { toggleStreamView } from '../terminal/stream-choice';
import type { PageHandlers } from './page-handlers';

const focused = (): string | undefined => focusedPaneOf(thisWindow(useStore.getState()));

export const readingHandlers: PageHandlers<keyof typeof readingCommands> = {
  'pane.find': () => openFind(focused()),
  'pane.transcript': () => {
    const pane = focused();
    if (!pane || !useStore.getState().statuses[pane]?.stream) {
      throw new UserError('This pane has printed no stream-json');
    }
    toggleStreamView(pane);
  },
  'pane.copyMode': () => toggleCopyMode(focused()),
};
