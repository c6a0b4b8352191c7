import { NO_PID } from '../../shared/workspace/status';
import type { Caller } from '../commands/context';
import type { Workspace } from '../workspace/workspace';
import { paneOfProcess } from './peer';

/** Adds the pane that the caller is in. Its own word counts only where the system cannot tell. */
export function locateCaller(workspace: Workspace, caller: Caller): Caller {
  const { pid, claimedPane } = caller;
  if (pid === undefined) return { ...caller, pane: claimedPane };
  const panes = new Map<number, string>();
  for (const { id } of workspace.panes()) {
    const { process } = workspace.status(id);
    if (process.kind === 'running' && process.pid !== NO_PID) panes.set(process.pid, id);
  }
  return { ...caller, pane: paneOfProcess(pid, panes) };
}
