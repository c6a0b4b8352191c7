/**
 * What a terminal view receives, in order. The view acknowledges the bytes of each frame once it
 * has parsed them, and changes size only when a frame says so, so that it and the mirror agree.
 */
export type TerminalFrame =
  | { kind: 'data'; bytes: Uint8Array }
  | { kind: 'resize'; cols: number; rows: number }
  /** Replaces all that the view holds. `screen` has no scrollback, and a `full` one will follow. */
  | {
      kind: 'snapshot';
      scope: 'screen' | 'full';
      cols: number;
      rows: number;
      bytes: Uint8Array;
      /** A flood was still running, so this screen is soon out of date and need not be drawn. */
      isPassing?: boolean;
    };
