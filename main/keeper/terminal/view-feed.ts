import type { TerminalFrame } from '../../../shared/frames';
import type { Screen } from './screen';

/** Under half a frame at 120 Hz, so batching never shows. */
const COALESCE_MS = 4;
const MAX_BATCH_BYTES = 1024 * 1024;
/** This much in one batch may be the start of a flood, which the view is better spared. */
const RUSH_BYTES = 16 * 1024;
/** Such a batch waits while it grows, for up to this long. */
const MAX_RUSH_MS = 100;
/** A view with this much left to parse would show the past, and be slow to show a Ctrl+C. */
export const MAX_UNACKNOWLEDGED_BYTES = 1024 * 1024;
/** A view may owe this much more for images: two of the largest. */
const MAX_IMAGE_CREDIT_BYTES = 20_000_000;
/** Text still seems to rush past, and drawing it leaves the processor to the mirror. */
const SCREEN_INTERVAL_MS = 50;
/** A flood that pauses this long may be over, as after Ctrl+C, and its end should show at once. */
const LULL_MS = 12;

type Mode =
  /** The view gets every byte, and may owe up to `limit` of them. */
  | { kind: 'bytes'; batch: Uint8Array[]; batchBytes: number; limit: number }
  /** The view gets a screen now and then. The last one is out of date, or may not have been drawn. */
  | { kind: 'screens'; last: 'stale' | 'passing' | 'drawn' };

/** Decides what one view is sent. It never holds up the terminal, and never queues without end. */
export class ViewFeed {
  private readonly source: Screen;
  private readonly sendFrame: (frame: TerminalFrame) => void;
  private readonly historyDueAt: number;
  private mode: Mode = { kind: 'screens', last: 'stale' };
  private unacknowledged = 0;
  /** How much of what the view owes, or is about to, may be images. */
  private imageCredit = 0;
  private timer: NodeJS.Timeout | undefined;
  private lullTimer: NodeJS.Timeout | undefined;
  private lastLook: NodeJS.Immediate | undefined;
  private isLull = true;
  /** One screen may come early between two that are on time. */
  private mayBeEarly = true;

  /** For `screensFirstMs` the view is sent only screens, which it can draw ahead of a long history. */
  constructor(source: Screen, sendFrame: (frame: TerminalFrame) => void, screensFirstMs = 0) {
    this.source = source;
    this.sendFrame = sendFrame;
    this.historyDueAt = performance.now() + screensFirstMs;
    if (screensFirstMs > 0) this.sendScreen();
    else this.catchUp();
  }

  get isAwaitingHistory(): boolean {
    return this.mode.kind === 'screens' && performance.now() < this.historyDueAt;
  }

  /** Call once the mirror has parsed these bytes. They are copied if they are needed. */
  output(bytes: Uint8Array, isImage = false): void {
    const { mode } = this;
    if (isImage)
      this.imageCredit = Math.min(this.imageCredit + bytes.length, MAX_IMAGE_CREDIT_BYTES);
    if (mode.kind === 'screens') {
      mode.last = 'stale';
      this.awaitLull();
    } else if (this.source.isFlooding() || this.unacknowledged > mode.limit + this.imageCredit) {
      this.mode = { kind: 'screens', last: 'stale' };
      this.cancelTimer();
      this.awaitLull();
      this.pace();
    } else {
      mode.batch.push(Buffer.from(bytes));
      mode.batchBytes += bytes.length;
      if (!this.timer) this.coalesce(0, performance.now());
      else if (mode.batchBytes >= MAX_BATCH_BYTES) this.flush();
    }
  }

  resize(cols: number, rows: number): void {
    if (this.mode.kind === 'screens') {
      this.mode.last = 'stale';
      return;
    }
    this.flush();
    this.send({ kind: 'resize', cols, rows });
  }

  ack(bytes: number): void {
    this.unacknowledged = Math.max(0, this.unacknowledged - bytes);
    const batched = this.mode.kind === 'bytes' ? this.mode.batchBytes : 0;
    this.imageCredit = Math.min(this.imageCredit, this.unacknowledged + batched);
    if (this.mode.kind === 'screens' && !this.timer) this.pace();
    else this.sendEarly();
  }

  /** Brings a view on screens up to date now, unless it has stalled. */
  returnToBytes(): void {
    if (this.mode.kind !== 'screens' || this.unacknowledged > 2 * MAX_UNACKNOWLEDGED_BYTES) return;
    this.cancelTimer();
    this.catchUp();
  }

  /** Sends what waits to be coalesced. False if there was nothing. */
  flush(): boolean {
    const { mode } = this;
    if (mode.kind !== 'bytes' || mode.batchBytes === 0) return false;
    this.send({ kind: 'data', bytes: Buffer.concat(mode.batch) });
    mode.batch = [];
    mode.batchBytes = 0;
    return true;
  }

  close(): void {
    this.cancelTimer();
  }

  /** `heldBytes` is the size of the batch at the last look, and `since` when it began. */
  private coalesce(heldBytes: number, since: number): void {
    const bytes = this.mode.kind === 'bytes' ? this.mode.batchBytes : 0;
    const now = performance.now();
    const lookAgain = (held: number, from: number): NodeJS.Timeout =>
      setTimeout(() => this.coalesce(held, from), COALESCE_MS);
    const isRushing = bytes >= RUSH_BYTES && bytes > heldBytes && now - since < MAX_RUSH_MS;
    if (isRushing) this.timer = lookAgain(bytes, since);
    else this.timer = this.flush() ? lookAgain(0, now) : undefined;
  }

  /** Sends a view on screens its next one, but only when it has taken all that came before. */
  private pace(): void {
    this.timer = undefined;
    if (this.mode.kind !== 'screens' || this.unacknowledged > 0) return;
    if (this.source.isFlooding() || performance.now() < this.historyDueAt) this.sendScreen();
    else this.catchUp();
  }

  private sendScreen(): void {
    this.sendScreenIfNeeded();
    this.mayBeEarly = true;
    this.timer = setTimeout(() => this.pace(), SCREEN_INTERVAL_MS);
  }

  private awaitLull(): void {
    this.isLull = false;
    clearImmediate(this.lastLook);
    this.lullTimer?.refresh();
    this.lullTimer ??= setTimeout(() => {
      // The keeper may only have been busy. By then it has read what waits.
      this.lastLook = setImmediate(() => {
        this.isLull = true;
        this.sendEarly();
      });
    }, LULL_MS);
  }

  private sendEarly(): void {
    if (!this.isLull || !this.mayBeEarly || this.unacknowledged > 0) return;
    if (this.sendScreenIfNeeded()) this.mayBeEarly = false;
  }

  private sendScreenIfNeeded(): boolean {
    const { mode } = this;
    const isPassing = !this.isLull;
    if (mode.kind !== 'screens' || mode.last === 'drawn') return false;
    if (mode.last === 'passing' && isPassing) return false;
    mode.last = isPassing ? 'passing' : 'drawn';
    this.send({ ...this.source.snapshot('screen'), isPassing });
    return true;
  }

  private catchUp(): void {
    const snapshot = this.source.snapshot('view');
    // A large snapshot must not itself count as falling behind, or it would be sent for ever.
    const limit = this.unacknowledged + snapshot.bytes.length + MAX_UNACKNOWLEDGED_BYTES;
    this.mode = { kind: 'bytes', batch: [], batchBytes: 0, limit };
    this.send(snapshot);
  }

  private send(frame: TerminalFrame): void {
    if (frame.kind !== 'resize') this.unacknowledged += frame.bytes.length;
    this.sendFrame(frame);
  }

  private cancelTimer(): void {
    clearTimeout(this.timer);
    clearTimeout(this.lullTimer);
    clearImmediate(this.lastLook);
    this.timer = this.lullTimer = undefined;
  }
}
