import './workspace.css';
import './tabs.css';
import './pane.css';
import type { ReactElement } from 'react';
import { DialogHost } from '../dialogs/host';
import { DragLayer } from '../drag/drag-layer';
import { InboxPanel } from '../inbox/panel';
import { KeyNotices } from '../keys/key-notices';
import { useKeymap } from '../keys/keymap';
import { Notices } from './notices';
import { PaneArea } from './pane-area';
import { TabStrip } from './tab-strip';

export function Workspace(): ReactElement {
  // Every hint of a key below is drawn again when the user's keys change.
  useKeymap();
  return (
    <div className="workspace">
      <TabStrip />
      <Notices />
      <KeyNotices />
      <div className="workspace-body">
        <PaneArea />
        <InboxPanel />
      </div>
      <DragLayer />
      <DialogHost />
    </div>
  );
}
