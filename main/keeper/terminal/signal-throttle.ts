import type { Signal } from '../../../shared/terminal/signals';

const INTERVAL_MS = {
  /** Under three flashes a second, the limit for people with photosensitive epilepsy. */
  bell: 400,
  notification: 1000,
  /** Faster than anyone copies by hand. */
  copy: 50,
  copyRefused: 5000,
} as const;

/** Passes a signal on at once. Of those of its kind that follow too soon, only the last goes. */
export class SignalThrottle {
  private readonly lanes = new Map<string, { timer: NodeJS.Timeout; next?: Signal }>();

  constructor(private readonly send: (signal: Signal) => void) {}

  add(signal: Signal): void {
    const name = signal.kind === 'copy' ? signal.targets.join() : signal.kind;
    const lane = this.lanes.get(name);
    if (lane) {
      lane.next = signal;
      return;
    }
    const timer = setTimeout(() => {
      const next = this.lanes.get(name)?.next;
      this.lanes.delete(name);
      if (next) this.add(next);
    }, INTERVAL_MS[signal.kind]);
    this.lanes.set(name, { timer });
    this.send(signal);
  }

  close(): void {
    for (const { timer } of this.lanes.values()) clearTimeout(timer);
    this.lanes.clear();
  }
}
