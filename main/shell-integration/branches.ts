import type { Workspace } from '../workspace/workspace';
import { BranchWatch } from './branch-watch';

/** Keeps the `branch` of every local pane true. */
export function followBranches(workspace: Workspace): void {
  const followed = new Map<string, { watch: BranchWatch; moment: string }>();

  const follow = (id: string): void => {
    if (!workspace.has(id) || workspace.pane(id).environment !== 'local') return;
    const { cwd, activity, shell } = workspace.status(id);
    // A command or an agent's turn may have made a repository.
    const moment = JSON.stringify([cwd, activity, shell?.ended?.at]);
    const before = followed.get(id);
    if (before?.moment === moment) return;
    const watch =
      before?.watch ??
      new BranchWatch((branch) => workspace.report(id, { branch: branch ?? undefined }));
    followed.set(id, { watch, moment });
    watch.look(cwd);
  };

  const followAll = (): void => {
    for (const [id, { watch }] of followed) {
      if (workspace.has(id)) continue;
      watch.close();
      followed.delete(id);
    }
    for (const { id } of workspace.panes()) follow(id);
  };

  workspace.on('status', follow).on('change', followAll);
  followAll();
}
