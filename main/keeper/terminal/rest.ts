import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Longer than a checkpoint waits, which would wake what was just parked. */
const REST_MS = 3000;
/** Lets several panes that come to rest together share one collection. */
const COLLECT_MS = 1000;

let collection: NodeJS.Timeout | undefined;

/** V8 collects when it needs room, which an idle keeper never does. */
function collectSoon(): void {
  clearTimeout(collection);
  collection = setTimeout(() => {
    setFlagsFromString('--expose-gc');
    runInNewContext('gc()');
  }, COLLECT_MS).unref();
}

/** Parks a terminal's history once it is left alone, a little at a time. */
export class Rest {
  private timer: NodeJS.Timeout | undefined;
  private step: NodeJS.Immediate | undefined;

  /** `parkSome` gives false when there is nothing left to do. */
  constructor(private readonly parkSome: () => boolean) {}

  /** History has been written or read. A trickle of output must not put the rest off for ever. */
  disturb(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      clearImmediate(this.step);
      this.park();
    }, REST_MS).unref();
  }

  stop(): void {
    clearTimeout(this.timer);
    clearImmediate(this.step);
  }

  private park(): void {
    if (!this.parkSome()) return;
    collectSoon();
    this.step = setImmediate(() => this.park());
  }
}
