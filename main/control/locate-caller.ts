import { NO_PID } from '../../shared/workspace/status';
import type { App } from '../app';
import type { Caller } from '../commands/context';
import { paneOfProcess } from './peer';

/** Adds the pane that the caller is in. Its own word counts only where the system cannot tell. */
export async function locateCaller(
  { workspace, keeper }: Pick<App, 'workspace' | 'keeper'>,
  caller: Caller,
): Promise<Caller> {
  const { pid, claimedPane } = caller;
  if (pid === undefined) return { ...caller, pane: claimedPane };
  // A new process can call before the keeper has told of its id.
  if (claimedPane !== undefined) await keeper.spawned(claimedPane);
  const panes = new Map<number, string>();
  for (const { id } of workspace.panes()) {
    const { process } = workspace.status(id);
    if (process.kind === 'running' && process.pid !== NO_PID) panes.set(process.pid, id);
  }
  return { ...caller, pane: paneOfProcess(pid, panes) };
}
