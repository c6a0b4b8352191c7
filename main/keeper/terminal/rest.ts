import { Collector } from './collector';

/** Longer than a checkpoint waits, which would wake what was just parked. */
const REST_MS = 3000;

const collector = new Collector();

/** Parks a terminal's history once it is left alone, a little at a time. */
export class Rest {
  private timer: NodeJS.Timeout | undefined;
  private step: NodeJS.Immediate | undefined;
  private isStopped = false;

  /** `parkSome` gives false when there is nothing left to do. */
  constructor(private readonly parkSome: () => boolean) {}

  /** History has been written or read. A trickle of output must not put the rest off for ever. */
  disturb(): void {
    if (this.isStopped) return;
    collector.noteActivity();
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      clearImmediate(this.step);
      this.park();
    }, REST_MS).unref();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    clearImmediate(this.step);
  }

  private park(): void {
    if (!this.parkSome()) return;
    collector.noteParked();
    this.step = setImmediate(() => this.park());
  }
}
