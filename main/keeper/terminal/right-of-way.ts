/** Longer than the gap between two keys of someone who is typing. */
const TYPING_MS = 500;
/** A key in any encoding. More is a paste or a script. */
const MAX_KEY_BYTES = 16;
/** Together 3 MB/s: a fraction of a core, and still a flood to the flood meter. */
const TURN_MS = 20;
const TURN_BYTES = 64 * 1024;

let lastKey: { by: RightOfWay; at: number } | undefined;

/**
 * A flood takes every core that it can get, the program's and the kernel's share included. While
 * the user types in another pane, it is read more slowly, so that the keys show at once.
 */
export class RightOfWay {
  private turnEnds = 0;
  private taken = 0;

  constructor(private readonly now: () => number = () => performance.now()) {}

  noteInput(length: number): void {
    if (length <= MAX_KEY_BYTES) lastKey = { by: this, at: this.now() };
  }

  /** How long to leave a flood unread, after this much more of it. */
  pauseAfter(length: number): number {
    const now = this.now();
    if (!lastKey || lastKey.by === this || now - lastKey.at > TYPING_MS) return 0;
    if (now >= this.turnEnds) {
      this.turnEnds = now + TURN_MS;
      this.taken = 0;
    }
    this.taken += length;
    return this.taken < TURN_BYTES ? 0 : this.turnEnds - now;
  }
}
