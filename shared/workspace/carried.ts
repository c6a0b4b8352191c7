import { mainProcess, type PaneStatus } from './status';

/** A status as the user is shown it: to start a pane again is no new state, and reads no result. */
export function withCarried(status: PaneStatus): PaneStatus {
  const { carried } = status;
  if (!carried) return status;
  const isUnread = carried.summary !== undefined && status.activity === 'idle';
  const activity = isUnread ? carried.activity : status.activity;
  const { kind } = mainProcess(status);
  const isSame = activity === carried.activity && (kind === carried.process || kind === 'starting');
  if (isSame) return { ...status, activity, since: carried.since, dismissed: carried.dismissed };
  return isUnread ? { ...status, activity } : status;
}
