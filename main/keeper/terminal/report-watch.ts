import { isOutcome, type Report, type Statement } from '../../../shared/terminal/report';

/** Lets a dead program's last output, and the prompt after it, arrive first. */
const SETTLE_MS = 150;

/** The job that has the terminal. */
export interface Job {
  group: number;
  /** It is the pane's own process, which keeps its group when it becomes another program. */
  isOwn: boolean;
  /** Of the pane's own process, while that is a shell. */
  image: string | null;
}

export interface ReportWatchSource {
  /** Null where that cannot be told. */
  foreground(): Job | null;
  isAlive(job: Job): boolean;
  /** The program died without taking its report back, and no prompt mark has said so. */
  onAbandoned(): void;
  onChange(): void;
}

/**
 * Keeps a program's report for as long as that program has the terminal. It looks only after
 * output, since whatever takes the terminal back prints something.
 */
export class ReportWatch {
  /** Replaced on each change, so that it can be compared by identity. */
  report: Report | undefined;

  private author: Job | null = null;
  /** The report of a job that has lost the terminal, as by Ctrl+Z, and may get it back. */
  private setAside: { report: Report; author: Job } | null = null;
  private serial = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly source: ReportWatchSource) {}

  /** Whether the program that reported is still thought to be there. */
  get isLive(): boolean {
    return this.report !== undefined && !this.report.isLeftOver;
  }

  take(statement: Statement | null): void {
    const { report, author } = this;
    if (!statement) {
      this.report = undefined;
      this.author = null;
      return;
    }
    // Programs repeat this one as a heartbeat.
    const isRepeat = report?.state === 'working' && report.message === statement.message;
    if (isRepeat && statement.state === 'working') return;
    const job = this.source.foreground();
    // A program's last words can be read after the shell has taken over.
    const isLate = job?.isOwn && author && !author.isOwn;
    this.author = isLate ? author : job;
    if (this.setAside?.author.group === this.author?.group) this.setAside = null;
    this.report = { ...statement, serial: this.nextSerial() };
  }

  noteOutput(): void {
    if (this.author || this.setAside) this.timer ??= setTimeout(() => this.look(), SETTLE_MS);
  }

  /** The program no longer has the terminal. */
  notePrompt(): void {
    const { report, author } = this;
    if (!report || report.isLeftOver) return;
    this.author = null;
    this.report = isOutcome(report.state) ? { ...report, isLeftOver: true } : undefined;
    // Behind `ssh`, the prompt comes from the same job, and nothing will come back.
    if (author && !author.isOwn && author.group !== this.source.foreground()?.group) {
      this.setAside = { report, author };
    }
  }

  /** The user has moved on from what an earlier program left. */
  noteCommand(): void {
    if (this.report?.isLeftOver) this.report = undefined;
  }

  /** The pane's process has ended. */
  endRun(): void {
    this.notePrompt();
    this.setAside = null;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** By the clock, so that a new keeper repeats none that main has stored. */
  private nextSerial(): number {
    return (this.serial = Math.max(Date.now(), this.serial + 1));
  }

  private look(): void {
    this.timer = undefined;
    const { author, source } = this;
    const job = source.foreground();
    if (!job) return;
    if (author && hasLostTerminal(author, job)) {
      this.notePrompt();
      if (author.isOwn || !source.isAlive(author)) source.onAbandoned();
    }
    const { setAside } = this;
    if (setAside?.author.group === job.group && source.isAlive(job)) {
      if (!this.isLive) this.restore(setAside.report, setAside.author);
      this.setAside = null;
    } else if (setAside && !source.isAlive(setAside.author)) this.setAside = null;
    source.onChange();
  }

  private restore(report: Report, author: Job): void {
    this.author = author;
    // An outcome has been told once already.
    const state = report.state === 'done' ? 'idle' : report.state;
    this.report = { ...report, state, serial: this.nextSerial() };
  }
}

/** The pane's own process lends the terminal to its jobs, and its report stands meanwhile. */
function hasLostTerminal(author: Job, job: Job): boolean {
  if (!author.isOwn) return job.group !== author.group;
  return job.image !== null && job.image !== author.image;
}
