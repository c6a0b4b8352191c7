import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A collection stops every pane, so it must free a good part of a history: some 10 MB. */
const BLOCKS_WORTH_COLLECTING = 60;
/** It waits for this long a silence in all panes, so that nobody's typing meets it. */
const QUIET_MS = 1000;
/** An agent's spinner may never stop. */
const PATIENCE_MS = 60_000;

/** Only this kind shrinks the heap and frees cells' memory at once. */
function collectEverything(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext(`gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })`);
}

/** Gives parked lines' memory back. V8 collects when it needs room, which an idle keeper never does. */
export class Collector {
  private blocks = 0;
  private due: { timer: NodeJS.Timeout; since: number } | null = null;

  constructor(private readonly collect = collectEverything) {}

  noteParked(): void {
    if (++this.blocks < BLOCKS_WORTH_COLLECTING) return;
    this.noteActivity();
    this.due ??= {
      timer: setTimeout(() => this.run(), QUIET_MS).unref(),
      since: performance.now(),
    };
  }

  noteActivity(): void {
    if (this.due && performance.now() - this.due.since < PATIENCE_MS) this.due.timer.refresh();
  }

  private run(): void {
    this.blocks = 0;
    this.due = null;
    this.collect();
  }
}
