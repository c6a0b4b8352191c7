import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { log } from '../../platform/log';
import { removeFolder } from '../../platform/memory-folder';
import type { Workspace } from '../../workspace/workspace';

/** Removes the hook folder of each pane that closes, or that closed as an earlier main died. */
export function pruneHookFolders(workspace: Workspace, root: string): void {
  const prune = (): void => {
    try {
      for (const pane of existsSync(root) ? readdirSync(root) : []) {
        if (!workspace.has(pane)) removeFolder(path.join(root, pane));
      }
    } catch (error) {
      log('cannot remove the hooks of a closed pane', error);
    }
  };
  workspace.on('change', prune);
  prune();
}
