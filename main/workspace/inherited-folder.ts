import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Workspace } from './workspace';

/** Where a pane that comes from this one starts. If its folder was deleted, the nearest one above. */
export function folderToInherit(workspace: Workspace, pane: string): string {
  let folder = workspace.status(pane).cwd;
  while (!existsSync(folder) && path.dirname(folder) !== folder) folder = path.dirname(folder);
  return folder;
}
