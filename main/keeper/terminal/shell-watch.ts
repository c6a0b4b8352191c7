import { NO_SHELL_FACTS, type ShellFacts } from '../../../shared/workspace/shell-facts';

/** A command that is over sooner never shows in a header or a tab, so they do not flicker. */
const SETTLE_MS = 300;
const MAX_LINE_LENGTH = 100;

export interface ShellWatchSource {
  /** The name of the program in the PTY's foreground, if it is not the shell. */
  foreground(): string | null;
  isFullScreen(): boolean;
  /** Differs once the pane's process has replaced its program. Null where that cannot be told. */
  image(): string | null;
  /** The shell has become another, which will never end the command that did it. */
  onReplaced(): void;
  onChange(): void;
}

/** Follows what runs in a terminal. It looks only after output, so an idle pane costs nothing. */
export class ShellWatch {
  /** Replaced on each change, so that it can be compared by identity. */
  facts: ShellFacts = NO_SHELL_FACTS;

  private command: { line: string; since: number } | null = null;
  private timer: NodeJS.Timeout | undefined;

  private imageAtPrompt: string | null = null;

  constructor(private readonly source: ShellWatchSource) {}

  noteOutput(): void {
    this.timer ??= setTimeout(() => this.look(), SETTLE_MS);
  }

  notePrompt(): void {
    this.imageAtPrompt = this.source.image();
    this.facts = { ...this.facts, promptAt: Date.now() };
  }

  startCommand(line: string, typed?: ShellFacts['typed']): void {
    // A right-hand prompt stands on the same row, after a gap.
    const [name = ''] = line.slice(0, MAX_LINE_LENGTH).split('   ');
    this.command = { line: name, since: performance.now() };
    this.facts = { ...this.facts, isRunning: true, ...(typed && { typed }) };
    if (this.timer) this.timer.refresh();
    else this.noteOutput();
  }

  /** While a command runs, it is a nested shell that speaks. */
  noteJobs(count: number): void {
    if (this.command || count === (this.facts.jobs ?? 0)) return;
    this.facts = { ...this.facts, jobs: count };
  }

  noteReport(): void {
    if (this.command && !this.facts.hasReported) this.facts = { ...this.facts, hasReported: true };
  }

  endCommand(code: number | null): void {
    if (!this.command) return;
    const { line, since } = this.command;
    const at = Math.max(Date.now(), (this.facts.ended?.at ?? 0) + 1);
    const { hasReported } = this.facts;
    this.command = null;
    this.facts = {
      ...NO_SHELL_FACTS,
      promptAt: this.facts.promptAt,
      ended: {
        at,
        after: this.facts.ended?.at,
        line,
        code,
        ms: Math.round(performance.now() - since),
        ...(hasReported && { hasReported }),
      },
    };
  }

  /** The process has ended. */
  reset(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.command = null;
    this.imageAtPrompt = null;
    this.facts = NO_SHELL_FACTS;
  }

  private look(): void {
    this.timer = undefined;
    const hasChanged = this.imageAtPrompt !== null && this.imageAtPrompt !== this.source.image();
    if (hasChanged && this.source.foreground() === null) {
      this.imageAtPrompt = null;
      this.source.onReplaced();
    }
    // A builtin has no process, and not every PTY can tell.
    const program = this.source.foreground() ?? (this.command?.line.split(' ')[0] || null);
    const isFullScreen = this.source.isFullScreen();
    if (program === this.facts.program && isFullScreen === this.facts.isFullScreen) return;
    // In `agent; make`, the second program does not speak for itself.
    const isNext =
      this.facts.program !== null &&
      this.source.foreground() !== null &&
      program !== this.facts.program;
    if (isNext && this.facts.hasReported) this.facts = { ...this.facts, hasReported: false };
    this.facts = { ...this.facts, program, isFullScreen };
    this.source.onChange();
  }
}
