import type { CapabilityRoot } from '../../../../shared/environments/choice';
import { ThreadRoots } from '../../../store/thread-roots';
import type { Conversation } from '../../agent/conversation';
import type { ControllerContext } from '../../controller';
import type { SelectedCapabilityRoot } from '../generated';
import { isSameRoot, mergeRoots, splitByReadiness, type RootSource } from './merge-roots';
import type { Place } from './place';

/** A pane's capability roots. Codex takes them as a thread starts, and keeps them for its life. */
export class PaneRoots {
  private readonly threads: ThreadRoots;

  constructor(
    private readonly context: ControllerContext,
    private readonly conversation: Conversation,
    private readonly places: () => Place[],
  ) {
    this.threads = new ThreadRoots(context.database);
  }

  /** Starts a thread with every root: Codex offers each once its environment is in a turn. */
  async start<Thread extends { id: string }>(
    startThread: (roots: SelectedCapabilityRoot[]) => Promise<Thread>,
  ): Promise<Thread> {
    const roots = this.wanted();
    const thread = await startThread(
      roots.map(({ id, environment, path }) => ({
        id,
        location: { type: 'environment', environmentId: environment, path },
      })),
    );
    this.threads.write(thread.id, roots);
    return thread;
  }

  forked(original: string, fork: string): void {
    this.threads.write(fork, this.threads.read(original));
  }

  /** The roots that the open thread can use now, and why it cannot use the others. */
  current(): { ready: CapabilityRoot[]; warnings: string[] } {
    const thread = this.context.status().conversation;
    const had = thread === null ? [] : this.threads.read(thread);
    const { ready, warnings } = splitByReadiness(had, this.sources());
    const late = this.wanted()
      .filter((root) => !had.some((other) => isSameRoot(root, other)))
      .map(({ id, path }) => `The skills of ${id} at ${path} come with the next thread: use /new.`);
    return { ready, warnings: [...warnings, ...late] };
  }

  /** The same words show once in a thread. */
  warn(warnings: string[]): void {
    for (const text of warnings) {
      const id = `${this.context.status().conversation}:skills:${text}`;
      if (this.conversation.state.items.some((item) => item.id === id)) continue;
      const item = { kind: 'notice', id, state: 'done', level: 'warning', text } as const;
      this.conversation.apply({ type: 'item', item });
    }
  }

  private wanted(): CapabilityRoot[] {
    const own = this.context.pane().capabilityRoots ?? [];
    const { roots, stored } = mergeRoots(own, this.sources());
    if (stored.some(({ path }, at) => path !== own[at]?.path)) {
      this.context.amend({ capabilityRoots: stored });
    }
    return roots;
  }

  private sources(): RootSource[] {
    const { environments } = this.context.settings();
    return this.places().map(({ environment, obstacle }) => ({
      environment,
      obstacle,
      roots: environments[environment]?.capabilityRoots ?? [],
    }));
  }
}
