import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { log } from '../../platform/log';
import type { Workspace } from '../../workspace/workspace';

/** Removes the hook folder of each pane that closes, or that closed as an earlier main died. */
export function pruneHookFolders(workspace: Workspace, root: string): void {
  const prune = (): void => {
    try {
      for (const pane of existsSync(root) ? readdirSync(root) : []) {
        if (workspace.has(pane)) continue;
        // A hook of the dying Claude may be writing there.
        rmSync(path.join(root, pane), { recursive: true, force: true, maxRetries: 3 });
      }
    } catch (error) {
      log('cannot remove the hooks of a closed pane', error);
    }
  };
  workspace.on('change', prune);
  prune();
}
