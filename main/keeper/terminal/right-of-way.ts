/** Longer than the gap between two keys of someone who is typing. */
const TYPING_MS = 500;
/** A key in any encoding. More is a paste or a script. */
const MAX_KEY_BYTES = 16;
/** 2 MB/s for all floods together: a small part of a core, and more than any build prints. */
const SHARED_BYTES_PER_MS = 2000;
/** However many floods there are, each is seen to move, and soon hears a Ctrl+C. */
const MAX_PAUSE_MS = 200;

let lastKey: { by: RightOfWay; at: number } | undefined;
/** When what the floods have been given so far is paid for. */
let paidAt = 0;

/**
 * A flood takes every core that it can get, the program's and the kernel's share included. While
 * the user types in another pane, it is read more slowly, so that the keys show at once.
 */
export class RightOfWay {
  constructor(private readonly now: () => number = () => performance.now()) {}

  noteInput(length: number): void {
    if (length <= MAX_KEY_BYTES) lastKey = { by: this, at: this.now() };
  }

  /** How long to leave a flood unread, after this much more of it. */
  pauseAfter(length: number): number {
    const now = this.now();
    if (!lastKey || lastKey.by === this || now - lastKey.at > TYPING_MS) return 0;
    paidAt = Math.min(Math.max(paidAt, now) + length / SHARED_BYTES_PER_MS, now + MAX_PAUSE_MS);
    return paidAt - now;
  }
}
