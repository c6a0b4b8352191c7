import { UserError } from '../../shared/errors';
import { mainProcess, type Activity, type ProcessState } from '../../shared/workspace/status';
import type { Workspace } from './workspace';

/**
 * True as soon as the state holds, however briefly, and false when the wait ends first. A pane that
 * closes counts as exited.
 */
export function waitForState(
  workspace: Workspace,
  pane: string,
  state: ProcessState['kind'] | Activity,
  { timeoutMs, signal }: { timeoutMs: number | undefined; signal: AbortSignal },
): Promise<boolean> {
  const { promise, resolve, reject } = Promise.withResolvers<boolean>();
  const giveUp = (): void => resolve(false);
  const check = (): void => {
    if (workspace.has(pane)) {
      const status = workspace.status(pane);
      if (mainProcess(status).kind === state || status.activity === state) resolve(true);
    } else if (state === 'exited') resolve(true);
    else reject(new UserError(`pane "${pane}" was closed`));
  };

  const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs);
  workspace.on('status', check).on('change', check);
  signal.addEventListener('abort', giveUp);
  check();
  if (signal.aborted) giveUp();
  return promise.finally(() => {
    clearTimeout(timer);
    workspace.off('status', check).off('change', check);
  });
}
