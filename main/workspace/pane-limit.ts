import { UserError } from '../../shared/errors';
import type { Workspace } from './workspace';

/** Far above what people keep open. It stops a script that opens panes in a loop. */
export const MAX_OPEN_PANES = 1000;

/** For panes that someone asks for. Those that are recovered are never refused. */
export function requireRoomForPanes(workspace: Workspace, count: number): void {
  const open = workspace.panes().length;
  if (open + count <= MAX_OPEN_PANES) return;
  throw new UserError(
    `${open} panes are open, and the limit is ${MAX_OPEN_PANES}; close some to open ${count} more`,
  );
}
