import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PaneFeed } from '../../../shared/bridge';
import { messageOf, UserError } from '../../../shared/errors';
import type { GridSize } from '../../../shared/terminal/appearance';
import type { CommandOutput } from '../../../shared/terminal/marks/marks';
import type { KeptPane, KeptRun, Launch, PaneEvent, TerminalFacts } from '../../keeper/api';
import { log } from '../../platform/log';
import { shellStatus } from '../../shell-integration/activity';
import type { ControllerContext, PaneController, ReadScope, Watch } from '../controller';
import { terminalLaunch } from './launch';

export const UNSHOWN_SIZE = { cols: 80, rows: 24 };

/** How long a start waits for a window to say how big the pane is. */
const FIRST_SIZE_MS = 2000;

/** One start of the pane's process. `started` settles when it can take input. */
interface Run {
  id: string;
  started: Promise<void>;
}

/** Runs a shell or a command on a PTY in the keeper. */
export class ShellController implements PaneController {
  private readonly id: string;
  private run: Run | null = null;
  private readonly sized = Promise.withResolvers<void>();
  private readonly opened: Promise<void>;
  private readonly unlisten: () => void;

  constructor(private readonly context: ControllerContext) {
    this.id = context.pane().id;
    this.opened = context.keeper.openTerminal(this.id, context.status().size ?? UNSHOWN_SIZE).then(
      (facts) => this.onFacts(facts),
      (error) => log(`cannot open the terminal of pane ${this.id}`, error),
    );
    this.unlisten = context.keeper.listen(this.id, (event) => this.onEvent(event));
  }

  async start(): Promise<void> {
    // A restart that is bound to fail must not cost the user the process that they have.
    if (this.context.status().process.kind === 'running') await this.prepare();
    const id = randomUUID();
    this.context.report({ process: { kind: 'starting' }, activity: 'idle' });
    const started = this.launch(id).catch((error: unknown) => {
      if (this.run?.id === id) this.setExited(null, messageOf(error));
      throw error;
    });
    this.run = { id, started };
    return started;
  }

  async recover(kept: KeptPane | undefined): Promise<void> {
    if (kept?.run) {
      const { id, pid, end } = kept.run;
      this.run = { id, started: Promise.resolve() };
      if (end) this.onEnd(end);
      else this.context.report({ process: { kind: 'running', pid } });
    } else if (this.context.status().process.kind !== 'exited') {
      if (this.context.pane().kind !== 'shell') {
        this.setExited(null, 'It ended with Muntin’s other processes, and was not run again.');
      } else {
        // The pane shows a failure, and input waits for the start.
        this.start().catch(() => {});
      }
    }
    await this.opened;
  }

  async stop(): Promise<void> {
    const { run } = this;
    await run?.started.catch(() => {});
    if (this.run === run) await this.context.keeper.stop(this.id);
  }

  async send(text: Uint8Array, { enter }: { enter: boolean }): Promise<{ held: boolean }> {
    await this.write(enter ? Buffer.concat([text, Buffer.from('\r')]) : text);
    return { held: false };
  }

  /** Input for a run that is starting waits for it, in order. */
  async write(data: Uint8Array | { keys: string[] }): Promise<void> {
    const { run } = this;
    if (!run) throw new UserError(`pane ${this.id} has exited; restart it to send it input`);
    await run.started;
    await this.context.keeper.write(this.id, run.id, data);
  }

  async resize(size: GridSize): Promise<void> {
    const resized = this.context.keeper.resize(this.id, size);
    this.sized.resolve();
    await resized;
  }

  read(scope: ReadScope, unless?: number): ReturnType<PaneController['read']> {
    return this.context.keeper.read(this.id, scope, unless);
  }

  lastOutput(): Promise<CommandOutput> {
    return this.context.keeper.lastOutput(this.id);
  }

  watch(onFeed: (feed: PaneFeed) => void): Watch {
    return this.context.keeper.watch(this.id, onFeed);
  }

  dispose(): void {
    this.run = null;
    this.unlisten();
  }

  private async launch(run: string): Promise<void> {
    const { context } = this;
    const [launch] = await Promise.all([this.prepare(), this.firstSize(), this.opened]);
    if (this.run?.id !== run) throw new UserError(`pane ${this.id} was restarted or closed`);
    const pid = await context.keeper.spawn(
      this.id,
      run,
      context.pane().kind === 'shell' ? context.integrate(launch) : launch,
    );
    if (this.run?.id === run) context.report({ process: { kind: 'running', pid } });
  }

  private async prepare(): Promise<Launch> {
    const { context } = this;
    const env = await context.variables();
    const pane = context.pane();
    const cwd = pane.kind === 'shell' ? context.status().cwd : pane.cwd;
    return terminalLaunch(pane, cwd, context.settings(), env);
  }

  /** A program that starts at the wrong size draws its first screen wrongly. */
  private async firstSize(): Promise<void> {
    if (!this.context.isShown()) return;
    await Promise.race([this.sized.promise, sleep(FIRST_SIZE_MS, undefined, { ref: false })]);
  }

  private onEvent(event: PaneEvent): void {
    if (event.type === 'facts') this.onFacts(event.facts);
    else if (event.type === 'signal') this.context.signal?.(event.signal);
    else if (event.type === 'exit' && event.run === this.run?.id) this.onEnd(event.end);
  }

  private onFacts({ cols, rows, title, cwd, progress, shell }: TerminalFacts): void {
    this.context.report({
      size: { cols, rows },
      title,
      progress: progress ?? null,
      ...(cwd === null ? {} : { cwd }),
      ...shellStatus(this.context, shell),
    });
  }

  private onEnd(end: NonNullable<KeptRun['end']>): void {
    const { context } = this;
    // The keeper still holds an end that an earlier main took, and acted on.
    if (context.status().process.kind === 'exited') this.run = null;
    else if (context.pane().kind === 'shell' && end.code === 0 && !end.stopped) context.closePane();
    else this.setExited(end.code, null);
  }

  private setExited(code: number | null, reason: string | null): void {
    this.run = null;
    this.context.report({ process: { kind: 'exited', code, reason }, activity: 'idle' });
  }
}
