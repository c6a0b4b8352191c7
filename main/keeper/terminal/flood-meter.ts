/** About 1 MB/s: far more than anyone reads, and than a noisy build prints. */
const CALM_BYTES_PER_MS = 1000;
/** A burst up to this size, such as a large file or a full redraw, is not yet a flood. */
const BURST_BYTES = 512 * 1024;
/** A flood is over after this much silence, or a longer spell under the calm rate. */
const CALM_MS = 150;

/** What an image counts as, whatever its length. Hundreds at once are a flood, however small. */
export const BYTES_PER_IMAGE = 2048;

/** Each time costs a full snapshot, so a flood of images stays a flood. */
const MAKE_WAY_MS = 2000;

export function startsImage(bytes: Uint8Array): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const dcs = buffer.indexOf('\x1bP');
  const isSixel = dcs >= 0 && /^[\d;]*q/.test(buffer.toString('latin1', dcs + 2, dcs + 16));
  return isSixel || buffer.includes(']1337;');
}

let stoppedMs = 0;
const clock = (): number => performance.now() - stoppedMs;

/** For slow work. No PTY is read meanwhile, and that silence must not pass for a flood's end. */
export function offTheClock<T>(work: () => T): T {
  const start = performance.now();
  try {
    return work();
  } finally {
    stoppedMs += performance.now() - start;
  }
}

/** Tells a sustained flood from a burst. A leaky bucket, so it needs no timer. */
export class FloodMeter {
  private level = 0;
  private measuredAt = clock();
  private flooding = false;
  private madeWayAt = -Infinity;

  add(bytes: number): void {
    this.leak();
    this.level = Math.min(this.level + bytes, BURST_BYTES);
    if (this.level === BURST_BYTES) this.flooding = true;
  }

  /** Ends a flood for an image that starts in these bytes, since a screen could not show it. */
  makeWayForImage(bytes: Uint8Array): boolean {
    if (!this.flooding || clock() - this.madeWayAt < MAKE_WAY_MS || !startsImage(bytes))
      return false;
    this.madeWayAt = clock();
    this.level = 0;
    this.flooding = false;
    return true;
  }

  /** The output is left unread for this long, which is no sign that it has calmed. */
  excuse(ms: number): void {
    this.measuredAt = clock() + ms;
  }

  get isFlooding(): boolean {
    if (this.flooding) this.leak();
    return this.flooding;
  }

  private leak(): void {
    const now = Math.max(clock(), this.measuredAt);
    this.level = Math.max(0, this.level - (now - this.measuredAt) * CALM_BYTES_PER_MS);
    this.measuredAt = now;
    if (this.level <= BURST_BYTES - CALM_MS * CALM_BYTES_PER_MS) this.flooding = false;
  }
}
