import { isStuck } from '../environments/selection';
import type { Activity, PaneStatus } from '../workspace/status';
import type { AgentState } from './events';
import { blocks } from './requests';

const AFTER_TURN = { completed: 'done', interrupted: 'idle', failed: 'error' } as const;

/** A turn runs, or has been asked for. */
export function isBusy(state: AgentState): boolean {
  return state.turn.kind === 'running' || state.queue.some((message) => message.sent);
}

/** A connection that drops under a pane at rest is no failure of its work. */
function cannotGoOn({ selection, queue, turn }: AgentState): boolean {
  if (!selection || !isStuck(selection)) return false;
  return queue.length > 0 || (turn.kind === 'none' && selection.wait !== 'empty');
}

/** What a live agent is doing. `previous` tells whether its last turn has been seen already. */
export function activityOf(state: AgentState, previous: Activity): Activity {
  if (state.approvals.some((request) => blocks(request) || !isBusy(state))) return 'blocked';
  if (state.obstacle !== null) return 'error';
  if (!isBusy(state) && cannotGoOn(state)) return 'error';
  if (isBusy(state) || (state.queue.length > 0 && !state.held)) return 'working';
  const resting = state.turn.kind === 'ended' ? AFTER_TURN[state.turn.outcome] : 'idle';
  return resting === 'done' && (previous === 'idle' || previous === 'error') ? 'idle' : resting;
}

/** When the agent says that this activity began, which may have been while nobody listened. */
export function beginningOf(activity: Activity, state: AgentState): number | undefined {
  if (activity === 'blocked') return state.approvals[0]?.askedAt;
  const isOutcome = activity === 'done' || activity === 'error';
  return isOutcome && state.turn.kind === 'ended' ? state.turn.at : undefined;
}

/** Null unless messages wait that will not go by themselves. */
export function heldQueueOf({ queue, held }: AgentState, hasExited: boolean): PaneStatus['queue'] {
  const { length } = hasExited ? queue : queue.filter(({ sent }) => !sent);
  if (length === 0 || !(held || hasExited)) return null;
  return { length, hold: hasExited ? 'stopped' : 'held' };
}
