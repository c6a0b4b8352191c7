import { UserError } from '../../shared/errors';
import { DEFAULT_APPEARANCE } from '../../shared/terminal/appearance';
import { log } from '../platform/log';
import type { KeptPane, Launch, TerminalFacts } from './api';
import { Pane, type Notify } from './pane';
import { removeHistory } from './terminal/history';
import { Terminal, type TerminalSettings } from './terminal/terminal';

/** Used until main sends the user's setting. */
const DEFAULT_SCROLLBACK = 10_000;

/** Every pane that the keeper holds. */
export class Panes {
  isShuttingDown = false;

  private readonly historyFolder: string;
  private readonly notify: Notify;
  private readonly panes = new Map<string, Pane>();
  /** The last request in line for each pane that has any. */
  private readonly turns = new Map<string, Promise<unknown>>();
  private settings: TerminalSettings = {
    scrollback: DEFAULT_SCROLLBACK,
    appearance: DEFAULT_APPEARANCE,
  };

  constructor(historyFolder: string, notify: Notify) {
    this.historyFolder = historyFolder;
    this.notify = notify;
  }

  get isEmpty(): boolean {
    return this.panes.size === 0;
  }

  describe(): KeptPane[] {
    return [...this.panes.values()].map((pane) => pane.describe());
  }

  /** Runs a task after the pane's earlier ones. A slow stop holds up no other pane. */
  inTurn<T>(id: string, task: () => T | Promise<T>): Promise<T> {
    if (this.isShuttingDown) throw new UserError('The keeper is shutting down');
    const result = (this.turns.get(id) ?? Promise.resolve()).then(task);
    const leave = (): void => {
      if (this.turns.get(id) === turn) this.turns.delete(id);
    };
    const turn = result.then(leave, leave);
    this.turns.set(id, turn);
    return result;
  }

  /** Settles when no request is under way. */
  async settled(): Promise<void> {
    while (this.turns.size > 0) await Promise.all(this.turns.values());
  }

  get(id: string): Pane {
    const pane = this.panes.get(id);
    if (!pane) throw new UserError('The pane has no process');
    return pane;
  }

  terminalOf(id: string): Terminal {
    const terminal = this.panes.get(id)?.terminal;
    if (!terminal) throw new UserError('The pane has no terminal');
    return terminal;
  }

  openTerminal(id: string, cols: number, rows: number): TerminalFacts {
    const pane = this.panes.get(id) ?? new Pane(id, this.notify);
    pane.terminal ??= new Terminal({
      ...this.settings,
      pane: id,
      historyFolder: this.historyFolder,
      cols,
      rows,
      onFacts: (facts) => void this.notify({ type: 'facts', pane: id, facts }),
    });
    this.panes.set(id, pane);
    return pane.terminal.facts;
  }

  async spawn(id: string, run: string, launch: Launch): Promise<number> {
    const pane = this.panes.get(id) ?? new Pane(id, this.notify);
    const pid = await pane.spawn(run, launch);
    this.panes.set(id, pane);
    return pid;
  }

  async stop(id: string): Promise<void> {
    await this.panes.get(id)?.stop();
  }

  async release(id: string, keepHistory = false): Promise<void> {
    await this.stop(id);
    const terminal = this.panes.get(id)?.terminal;
    this.panes.delete(id);
    if (keepHistory) await terminal?.save();
    await terminal?.dispose();
    if (!keepHistory) await removeHistory(this.historyFolder, id);
  }

  configure({ scrollback, appearance }: Partial<TerminalSettings>): void {
    this.settings = {
      scrollback: scrollback ?? this.settings.scrollback,
      appearance: appearance ?? this.settings.appearance,
    };
    for (const pane of this.panes.values()) pane.terminal?.configure(this.settings);
  }

  /** Saves before it stops too: a system that is going down may not wait for the processes. */
  async shutdown(): Promise<void> {
    this.isShuttingDown = true;
    const save = (): Promise<unknown> =>
      Promise.all([...this.panes.values()].flatMap((pane) => pane.terminal?.save() ?? []));
    await save();
    await this.settled();
    await Promise.all(
      [...this.panes.values()].map((pane) =>
        pane.stop().catch((error: unknown) => log('A process was left running', error)),
      ),
    );
    await save();
  }
}
