import './workspace.css';
import './tabs.css';
import './pane.css';
import type { ReactElement } from 'react';
import { DialogHost } from '../dialogs/host';
import { DragLayer } from '../drag/drag-layer';
import { Notices } from './notices';
import { PaneArea } from './pane-area';
import { TabStrip } from './tab-strip';

export function Workspace(): ReactElement {
  return (
    <div className="workspace">
      <TabStrip />
      <Notices />
      <PaneArea />
      <DragLayer />
      <DialogHost />
    </div>
  );
}
