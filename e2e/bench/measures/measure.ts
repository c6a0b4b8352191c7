import type { Peer } from '../peers/peer';
import type { Trial } from '../trial';

/** The median of a row's rounds, by default Muntin's. It is NaN if there were none. */
export type Figure = (row: string, peer?: Peer) => number;

/** One comparison that a target makes. */
export interface Check {
  value: number;
  /** Follows the value, as in "× bare". */
  unit: string;
  holds: (value: number) => boolean;
}

export interface Target {
  title: string;
  goal: string;
  checks(figure: Figure): Check[];
}

export interface Measure {
  /** For `--only`. */
  name: string;
  /** Heads its table. */
  title: string;
  peers: Peer[];
  targets: Target[];
  /** One round, in one peer. */
  run(trial: Trial): Promise<void>;
}

export function atMost(limit: number, value: number, unit: string): Check {
  return { value, unit, holds: (figure) => figure <= limit };
}

export function atLeast(limit: number, value: number, unit: string): Check {
  return { value, unit, holds: (figure) => figure >= limit };
}
