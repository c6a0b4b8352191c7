import { isDeepStrictEqual } from 'node:util';
import type { DraftNews, Guard, InputFacts } from '../../../shared/terminal/input';
import type { Report } from '../../../shared/terminal/report';
import { inputKind } from './input-kind';

/** It works for a moment on `/model` too, and is then at rest with a menu open. Its hook can tell. */
const OPENS_MENUS = 'claude-code';

export interface InputWatchSource {
  report(): Report | undefined;
  /** The process group that has the terminal. Null where that cannot be told. */
  foreground(): number | null;
  isAlive(pid: number): boolean;
  groupOf(pid: number): number | null;
  isPasteBracketed(): boolean;
}

/**
 * Follows whether an agent's input box may hold text. It is the keeper's job because only here are
 * keys and reports seen in their true order, and because main may be away. In doubt, it is dirty.
 */
export class InputWatch {
  private count = 0;
  private draft: InputFacts['draft'] = 'none';
  private delivery: InputFacts['delivery'] = null;
  /** Work that starts after the user's own Enter says nothing of the message. */
  private hasEnterSinceDelivery = false;
  private endsWithEnter = false;
  private report: Report | undefined;
  /** What had the terminal when the last report came. Null once that is known to be over. */
  private reporter: { group: number | null } | null = null;
  private isDialogAnswered = false;
  /** A suspended agent keeps its draft, whatever is run in the shell meanwhile. */
  private isSuspended = false;
  private told: InputFacts | undefined;

  constructor(private readonly source: InputWatchSource) {}

  /** Compared by identity. Undefined until a program reports, so a plain shell tells nothing. */
  get facts(): InputFacts | undefined {
    this.followReport();
    if (!this.report && !this.told) return undefined;
    const { count, draft, delivery, told } = this;
    const facts = {
      count: draft === 'typed' && told?.draft === 'typed' ? told.count : count,
      draft,
      delivery,
      isReportLive: this.reporter !== null,
      isPasteBracketed: this.source.isPasteBracketed(),
    };
    if (!isDeepStrictEqual(facts, told)) this.told = facts;
    return this.told;
  }

  noteInput(bytes: Uint8Array): void {
    const kind = inputKind(bytes);
    if (kind === 'report') return;
    this.count++;
    if (this.reporter && this.report?.state === 'blocked' && !this.isDialogAnswered) {
      // Keys that follow the answer may reach the input box, since the dialog has closed by then.
      this.isDialogAnswered = kind !== 'move';
      if (kind === 'move' || kind === 'enter' || kind === 'digit') return;
    }
    this.isSuspended ||= kind === 'suspend' && this.reporter !== null;
    this.endsWithEnter = kind === 'enter' || kind === 'line';
    this.hasEnterSinceDelivery ||= this.endsWithEnter;
    if (kind !== 'enter') this.draft = 'typed';
  }

  noteDraft(news: DraftNews): void {
    if (news === 'submitted') return this.noteSubmitted();
    if (this.draft === 'typed') this.draft = 'waived';
  }

  /** A command of the shell has started. What was typed to start it is no draft. */
  noteCommand(): void {
    if (!this.isSuspended) this.noteSubmitted();
  }

  /** The run has ended. */
  reset(): void {
    this.followReport();
    this.count++;
    this.draft = 'none';
    this.reporter = null;
    this.hasEnterSinceDelivery = true;
    this.endsWithEnter = this.isSuspended = false;
  }

  /** Whether a message may be written now. If so, it counts as written. */
  admit({ id, serial, count, pid }: Guard): boolean {
    this.followReport();
    const { report, reporter, source } = this;
    if (!reporter || report?.serial !== serial || count !== this.count) return false;
    if (report.state === 'working' || report.state === 'blocked') return false;
    if (this.draft === 'typed') return false;
    if (!source.isAlive(pid) || source.foreground() !== reporter.group) {
      this.reporter = null;
      return false;
    }
    // The agent is suspended, and the report is another program's.
    if (reporter.group !== null && source.groupOf(pid) !== reporter.group) return false;
    this.count++;
    this.hasEnterSinceDelivery = false;
    // Until the agent takes it, the message is a draft like any other.
    this.draft = 'typed';
    this.endsWithEnter = true;
    this.delivery = { id, serial, isTaken: false };
    return true;
  }

  private noteSubmitted(): void {
    if (!this.endsWithEnter) return;
    this.draft = 'none';
    this.isSuspended = false;
  }

  /** Call it for each report: a short turn's may all come in one piece of output. */
  followReport(): void {
    const [before, report] = [this.report, this.source.report()];
    if (report === before) return;
    const wasLive = this.reporter !== null;
    this.report = report;
    this.reporter = report && !report.isLeftOver ? { group: this.source.foreground() } : null;
    this.isDialogAnswered = false;
    const wasAtRest = wasLive && before?.state !== 'working' && before?.state !== 'blocked';
    if (!wasAtRest || report?.state !== 'working') return;
    if (this.delivery && !this.hasEnterSinceDelivery) {
      this.delivery = { ...this.delivery, isTaken: true };
    } else if (report.app === OPENS_MENUS) return;
    this.noteSubmitted();
  }
}
