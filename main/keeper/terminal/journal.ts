import type { Mirror } from '../mirror/mirror';
import type { ScrollCount } from '../mirror/scroll-counter';
import type { SpoolRecord } from '../spool-format';
import { offTheClock } from './flood-meter';

/** Shorter than the rest after which lines are parked. */
const READ_AFTER_MS = 1000;
/** No PTY is served during a read, which this keeps to about a tenth of a second. */
const MAX_ROWS = 50_000;

export interface JournalOptions {
  mirror: Mirror;
  isFlooding(): boolean;
  write(source: SpoolRecord['source'], text: string): void;
}

/**
 * Hands each line of a terminal to search, once. It reads from where the screen began last time,
 * and leaves out what that screen held. The lines from the cursor's on are a tail, yet to settle.
 */
export class Journal {
  private readonly mirror: Mirror;
  private from: Pick<ScrollCount, 'epoch' | 'total'> = { epoch: -1, total: 0 };
  private totalRead = 0;
  private seen: string[] = [];
  private tail = { now: '', written: '' };
  private isDirty = false;
  private timer: NodeJS.Timeout | undefined;

  /** What the mirror holds already is not new. */
  constructor(private readonly options: JournalOptions) {
    this.mirror = options.mirror;
    this.skip(true);
  }

  noteOutput(): void {
    this.isDirty = true;
    this.timer ??= setTimeout(() => this.onTimer(), READ_AFTER_MS).unref();
    if (this.options.isFlooding()) return;
    const unread = this.mirror.scrollCount().total - this.totalRead;
    if (unread * 2 > Math.min(this.mirror.scrollback, MAX_ROWS)) this.read();
  }

  noteCommand(line: string): void {
    if (line === '') return;
    if (this.options.isFlooding()) this.options.write('commands', line);
    else this.read({ command: line });
  }

  /** Comes in the middle of a write, whose lines are not yet noted. The tail goes too. */
  beforeErase(): void {
    if (!this.options.isFlooding()) this.read({ isFinal: true });
  }

  /** A resize renumbers the rows. */
  around(resize: () => void): void {
    if (this.isDirty && this.options.isFlooding()) return resize();
    if (this.isDirty) this.read();
    resize();
    this.skip(false);
  }

  /** For a search. Of a flood that goes on, it gives the screen. */
  catchUp(): void {
    if (this.isDirty && this.options.isFlooding()) this.tail.now = this.mirror.text('screen');
    else if (this.isDirty) this.read();
    this.writeTail();
  }

  /** The run is over, so its tail is final. */
  finish(): void {
    if (this.isDirty || this.tail.now !== '') this.read({ isFinal: true });
    this.writeTail();
    this.stop();
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private onTimer(): void {
    this.timer = undefined;
    if (!this.isDirty) return;
    if (this.options.isFlooding()) this.noteOutput();
    else this.read();
  }

  private skip(withTail: boolean): void {
    const { lines, cursor } = this.take(0);
    this.seen = withTail || this.tail.now === '' ? lines : lines.slice(0, cursor);
  }

  private take(rows: number): ReturnType<Mirror['recentLines']> {
    const recent = offTheClock(() => this.mirror.recentLines(Math.min(rows, MAX_ROWS)));
    const { epoch, total } = this.mirror.scrollCount();
    this.from = { epoch, total: total - recent.rowsAbove };
    this.totalRead = total;
    return recent;
  }

  private read({ command, isFinal }: { command?: string; isFinal?: boolean } = {}): void {
    this.isDirty = false;
    const { epoch, total } = this.mirror.scrollCount();
    const rows = epoch === this.from.epoch ? total - this.from.total : Infinity;
    const { lines, top, cursor, fullScreen } = this.take(rows);
    const counts = new Map<string, number>();
    for (const line of this.seen) counts.set(line, (counts.get(line) ?? 0) + 1);
    const settled: string[] = [];
    const tail: string[] = [];
    this.seen = [];
    for (const [index, line] of lines.entries()) {
      const count = counts.get(line) ?? 0;
      const isTail = count === 0 && index >= cursor && !isFinal;
      if (count > 0) counts.set(line, count - 1);
      else (isTail ? tail : settled).push(line);
      if (index >= top && !isTail) this.seen.push(line);
    }
    if (fullScreen) (isFinal ? settled : tail).push(fullScreen);
    this.tail.now = tail.join('\n').trimEnd();

    const typed = command && settled.at(-1)?.includes(command) ? settled.pop() : command;
    const text = settled.join('\n');
    const hasText = /\S/.test(text);
    if (hasText) this.options.write('output', text);
    if (typed) this.options.write('commands', typed);
    // Typing alone writes nothing, but a tail that has settled must not be found twice.
    if ((hasText || typed) && this.tail.written !== '') this.writeTail();
  }

  private writeTail(): void {
    if (this.tail.now === this.tail.written) return;
    this.tail.written = this.tail.now;
    this.options.write('tail', this.tail.now);
  }
}
