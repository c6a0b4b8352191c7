import { Notification } from 'electron';
import type { Workspace } from '../workspace/workspace';

/** Held, or its click would be lost to the garbage collector. */
let notice: Notification | undefined;

/** Closing the last window looks like quitting, but ends nothing. The user should know. */
export function sayPanesKeepRunning(workspace: Workspace, onClick: () => void): void {
  const live = workspace.panes().filter(({ id }) => workspace.status(id).process.kind !== 'exited');
  if (live.length === 0 || process.platform === 'darwin' || !Notification.isSupported()) return;
  notice?.close();
  notice = new Notification({
    title: live.length === 1 ? 'Your pane keeps running' : `Your ${live.length} panes keep running`,
    body: 'Open Muntin to come back, or run "muntin quit --all" to end everything.',
    silent: true,
  });
  notice.on('click', onClick).show();
}
