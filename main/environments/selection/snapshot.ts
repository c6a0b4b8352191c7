import type { Choice } from '../../../shared/environments/choice';
import type { Link, Outcome, Reached, Slot, Wanted } from './slot';

export interface Member<Config> {
  choice: Choice;
  link: Link;
  /** Null when it follows the pane's config. */
  own: Slot<Config> | null;
}

type ReadyEntry<Config> = Reached & { kind: 'ready'; config: Config; isOwnConfig: boolean };

export type Entry<Config> = { environment: string; choice: Choice } & (
  { kind: 'starting' } | ReadyEntry<Config> | { kind: 'failed'; reason: string }
);

export type Ready<Config> = Extract<Entry<Config>, { kind: 'ready' }>;

function entryOf<Config>({ choice, link, own }: Member<Config>, config: Config): Entry<Config> {
  const base = { environment: choice.environment, choice };
  const reach = link.outcome;
  const setup: Outcome<Config> = own?.outcome ?? { kind: 'ready', value: config };
  if (reach.kind === 'failed') return { ...base, ...reach };
  if (setup.kind === 'failed') return { ...base, ...setup };
  if (reach.kind === 'starting' || setup.kind === 'starting') return { ...base, kind: 'starting' };
  return { ...base, ...reach.value, kind: 'ready', config: setup.value, isOwnConfig: !!own };
}

/** A selection at one moment, in its order. Nothing that is selected later shows in it. */
export class Snapshot<Config> {
  readonly entries: readonly Entry<Config>[];
  readonly #members: readonly Member<Config>[];
  readonly #config: Config;

  constructor(
    members: readonly Member<Config>[],
    config: Config,
    earlier: readonly Entry<Config>[] = [],
  ) {
    this.#members = members;
    this.#config = config;
    this.entries = members.map((member, index) => {
      const entry = earlier[index];
      return entry && entry.kind !== 'starting' ? entry : entryOf(member, config);
    });
  }

  get ready(): Ready<Config>[] {
    return this.entries.filter((entry) => entry.kind === 'ready');
  }

  get primary(): Ready<Config> | undefined {
    return this.ready[0];
  }

  /** The same selection, in which those that were starting have moved on if they can. */
  refresh(): Snapshot<Config> {
    return new Snapshot(this.#members, this.#config, this.entries);
  }

  /** The same selection, once the first `count` have stopped starting. */
  async settled(count = Infinity): Promise<Snapshot<Config>> {
    const waits = this.#members.slice(0, count).map(async ({ link, own }) => {
      const parts = own ? [link.attempt, own] : [link.attempt];
      // One failure settles it, whatever becomes of the other part.
      await Promise.race(parts.map((part) => part.settled));
      if (parts.some(({ outcome }) => outcome.kind === 'failed')) return;
      await Promise.all(parts.map((part) => part.settled));
    });
    await Promise.all(waits);
    return this.refresh();
  }

  /** What one that is not ready would allow is unknown, so it counts against. */
  hasFullAccess(isFull: (config: Config) => boolean): boolean {
    const { entries } = this;
    return entries.length > 0 && entries.every((it) => it.kind === 'ready' && isFull(it.config));
  }

  /** What a split or a fork selects. */
  inheritance(): Wanted<Config>[] {
    return this.ready.map(({ environment, cwd, roots, config, isOwnConfig }) => ({
      environment,
      cwd,
      ...(roots && { roots }),
      ...(isOwnConfig && { config }),
    }));
  }
}
