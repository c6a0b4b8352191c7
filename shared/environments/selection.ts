// What a pane shows of its selection.
import type { EnvironmentState } from './state';

/** Why messages wait: nothing is selected, or the first choice is not ready. */
export type Wait = 'empty' | 'starting' | 'unreachable';

export interface Selected {
  environment: string;
  /** Null until the environment has told its own. */
  cwd: string | null;
  state: EnvironmentState['kind'];
  /** Why it failed. It stays while the environment is tried again. */
  reason: string | null;
}

export interface SelectionView {
  /** In the order chosen. An unknown id shows as failed. */
  entries: Selected[];
  primary: string | null;
  wait: Wait | null;
  hasFullAccess: boolean;
}

/** Waiting will not end by itself soon, so the user should know. */
export function isStuck({ wait, entries }: SelectionView): boolean {
  return wait !== null && entries[0]?.reason !== null;
}

/** Null when messages can go. */
export function waitText({ wait, entries: [first] }: SelectionView): string | null {
  if (wait === null) return null;
  if (!first) return 'No environment is selected. Messages wait until you select one.';
  if (first.reason === null) return `Connecting to ${first.environment}…`;
  return `Cannot reach ${first.environment}: ${first.reason}`;
}
