import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { SshQuestion } from '../../shared/environments/question';
import { UserError } from '../../shared/errors';

interface Open {
  question: SshQuestion;
  askers: Set<(answer: string | null) => void>;
}

/** What ssh waits to be told. An answer goes to those who asked, and is kept nowhere. */
export class Questions extends EventEmitter<{ change: [] }> {
  private open: Open[] = [];

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  get first(): SshQuestion | null {
    return this.open[0]?.question ?? null;
  }

  isOpenFor(environment: string): boolean {
    return this.open.some(({ question }) => question.environment === environment);
  }

  /** Connections that start together, as after a restart, share one question. */
  async ask(asked: Omit<SshQuestion, 'id'>, signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    const entry = this.open.find(
      ({ question: { environment, prompt } }) =>
        environment === asked.environment && prompt === asked.prompt,
    ) ?? { question: { ...asked, id: randomUUID() }, askers: new Set() };
    const { promise, resolve } = Promise.withResolvers<string | null>();
    const leave = (): void => {
      entry.askers.delete(resolve);
      resolve(null);
      if (entry.askers.size === 0) this.answer(entry.question.id, null);
    };
    entry.askers.add(resolve);
    if (!this.open.includes(entry)) this.open.push(entry);
    signal.addEventListener('abort', leave);
    this.emit('change');
    const answer = await promise;
    signal.removeEventListener('abort', leave);
    if (answer === null) throw new UserError(`signing in to ${asked.environment} was cancelled`);
    return answer;
  }

  /** Null cancels it. */
  answer(id: string, answer: string | null): void {
    const entry = this.open.find(({ question }) => question.id === id);
    if (!entry) return;
    this.open = this.open.filter((each) => each !== entry);
    for (const tell of entry.askers) tell(answer);
    this.emit('change');
  }
}
