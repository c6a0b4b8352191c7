import { inherit, type Whereabouts } from '../../shared/workspace/inherit';
import type { Workspace } from './workspace';

/** Where a pane that comes from this one starts, if it is to run in `environment`. */
export function inheritFrom(
  workspace: Workspace,
  pane: string | undefined,
  environment?: string,
): Whereabouts {
  const source = pane
    ? { environment: workspace.pane(pane).environment, cwd: workspace.status(pane).cwd }
    : undefined;
  return inherit(source, environment);
}
