import type { Choice } from '../../../shared/environments/choice';
import type { EnvironmentInfo } from '../../../shared/environments/state';
import { messageOf } from '../../../shared/errors';

/** With no `config` it follows the pane's. The environment's own may be yet to come. */
export interface Wanted<Config> extends Choice {
  config?: Config | Promise<Config> | undefined;
}

/** An environment that has been reached, with its folders as they are spelled there. */
export interface Reached {
  info: EnvironmentInfo;
  cwd: string;
  roots?: string[] | undefined;
}

/** `dropped` aborts once the connection is no longer selected. */
export type Connect = (choice: Choice, dropped: AbortSignal) => Promise<Reached>;

export type Outcome<Value> =
  { kind: 'starting' } | { kind: 'ready'; value: Value } | { kind: 'failed'; reason: string };

/** A promise that can be looked at without waiting. */
export class Slot<Value> {
  outcome: Outcome<Value> = { kind: 'starting' };
  /** Never rejects. */
  readonly settled: Promise<void>;

  constructor(source: Value | Promise<Value>, onSettled: () => void, dropped?: AbortSignal) {
    if (!(source instanceof Promise)) {
      this.outcome = { kind: 'ready', value: source };
      this.settled = Promise.resolve();
      return;
    }
    this.settled = new Promise((resolve) => {
      const settle = (outcome: Outcome<Value>): void => {
        if (this.outcome.kind !== 'starting') return;
        this.outcome = outcome;
        resolve();
        onSettled();
      };
      dropped?.addEventListener('abort', () =>
        settle({ kind: 'failed', reason: 'it is no longer selected' }),
      );
      source.then(
        (value: Value) => settle({ kind: 'ready', value }),
        (error: unknown) => settle({ kind: 'failed', reason: messageOf(error) }),
      );
    });
  }
}

/** One attempt to reach an environment, and what has become of the connection since. */
export class Link {
  readonly #dropping = new AbortController();
  readonly attempt: Slot<Reached>;
  /** Why a connection that was made is down now. */
  lost: string | null = null;

  constructor(choice: Choice, connect: Connect, onSettled: () => void) {
    const { signal } = this.#dropping;
    const reaching = (async () => connect(choice, signal))();
    this.attempt = new Slot(reaching, () => signal.aborted || onSettled(), signal);
  }

  get outcome(): Outcome<Reached> {
    return this.lost === null ? this.attempt.outcome : { kind: 'failed', reason: this.lost };
  }

  drop(): void {
    this.#dropping.abort();
  }
}
