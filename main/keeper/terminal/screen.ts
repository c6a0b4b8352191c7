import type { TerminalFrame } from '../../../shared/frames';

export type Snapshot = Extract<TerminalFrame, { kind: 'snapshot' }>;

/** What a terminal's views and its history may ask of it. */
export interface Screen {
  snapshot(scope: 'screen' | 'full'): Snapshot;
  isFlooding(): boolean;
}
