import type { ShellFacts } from '../../shared/workspace/shell-facts';
import type { Activity, PaneStatus } from '../../shared/workspace/status';
import type { ControllerContext } from '../controllers/controller';

/** What the keeper's facts change in a terminal pane's status. Only a shell has commands. */
export function shellStatus(
  context: ControllerContext,
  shell: ShellFacts | undefined,
): Partial<PaneStatus> {
  if (!shell || context.pane().kind !== 'shell') return {};
  const { longCommandSeconds } = context.settings().shell;
  return { shell, activity: shellActivity(context.status(), shell, longCommandSeconds) };
}

/** A shell's activity after these facts. `done` and `error` stand until the pane is seen. */
function shellActivity(before: PaneStatus, facts: ShellFacts, longSeconds: number): Activity {
  if (before.process.kind === 'exited') return before.activity;
  if (facts.isRunning) return 'working';
  const { ended } = facts;
  if (ended && ended.at !== before.shell?.ended?.at) {
    if (ended.ms < longSeconds * 1000) return 'idle';
    return ended.code ? 'error' : 'done';
  }
  return before.activity === 'working' ? 'idle' : before.activity;
}
