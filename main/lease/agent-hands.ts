import { UserError } from '../../shared/errors';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Workspace } from '../workspace/workspace';

/** Whether what runs in this pane is an agent, or may be at an agent's word. */
export function isInAgentHands(workspace: Workspace, pane: string | undefined): boolean {
  if (pane === undefined || !workspace.has(pane)) return false;
  const { agent, isAgentDriven } = workspace.status(pane);
  if (workspace.pane(pane).kind === 'codex' || isAgentDriven) return true;
  return agent !== undefined && agent.process.kind !== 'exited';
}

/** From now on ssh asks in a dialog for that pane, where no agent can read or answer it. */
export function noteDriving(workspace: Workspace, pane: string, caller: string | undefined): void {
  if (workspace.pane(pane).environment === LOCAL || !isInAgentHands(workspace, caller)) return;
  workspace.report(pane, { isAgentDriven: true });
}

export function signInRefusal(pane: string): UserError {
  return new UserError(`pane ${pane} is still signing in, which only the user may answer`);
}
