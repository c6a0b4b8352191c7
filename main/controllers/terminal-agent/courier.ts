import { isDeepStrictEqual } from 'node:util';
import { fullText } from '../../../shared/agent/attachments';
import type { Composed } from '../../../shared/agent/draft';
import type { QueuedMessage } from '../../../shared/agent/events';
import type { Hold } from '../../../shared/agent/queue-hold';
import type { PaneFeed } from '../../../shared/bridge';
import { UserError } from '../../../shared/errors';
import type { DraftNews, Guard } from '../../../shared/terminal/input';
import type { Report } from '../../../shared/terminal/report';
import type { Activity } from '../../../shared/workspace/status';
import { log } from '../../platform/log';
import type { Conversation } from '../agent/conversation';
import { feedView } from '../agent/feed';
import { QueueEditor } from '../agent/queue-editor';
import type { Envelope } from '../agent/reply';
import type { HookEvent } from '../claude/hook-events';
import type { Watch } from '../controller';
import { AgentWatch } from './agent-watch';
import { isSamePrompt, messageKeys, promptOf } from './message-keys';
import { QueueStatus } from './queue-status';
import type { Station } from './station';

/** How long an agent has to confirm a message. A later word still counts. */
export const CONFIRM_MS = 15_000;

/** Takes messages from the queue to the agent in a terminal, each exactly once. */
export class Courier {
  readonly queue: QueueEditor;
  readonly #station: Station;
  readonly #conversation: Conversation;
  readonly #id: string;
  readonly #agent: AgentWatch;
  readonly #status: QueueStatus;
  #isReady = false;
  /** The keeper has yet to answer a write. */
  #isWriting = false;
  #confirmed: string | undefined;
  #failedSerial: number | undefined;
  #confirmTimer: NodeJS.Timeout | undefined;

  constructor(station: Station) {
    const { context, conversation, events } = station;
    this.#station = station;
    this.#conversation = conversation;
    this.#id = context.pane().id;
    this.#agent = new AgentWatch(context, () => this.#advance());
    this.#status = new QueueStatus(station, {
      hold: () => this.#hold(),
      isAboutToWork: (report) => this.#isAboutToWork(report),
      isInStartDialog: () => this.#agent.isInStartDialog(),
    });
    this.queue = new QueueEditor(conversation, () => this.#advance());
    events.on('facts', (facts) => {
      this.#agent.facts = facts;
      this.#advance();
    });
    events.on('hook', (event) => this.#onHook(event));
    events.on('agent', () => this.#advance());
    // A message that a failed look turned back has no other news to wait for.
    station.follower?.on('sighting', () => this.#advance());
    events.on('ready', () => this.#onReady());
    events.on('dispose', () => {
      this.#isReady = false;
      clearTimeout(this.#confirmTimer);
      this.#agent.dispose();
    });
  }

  async message(
    text: string,
    attachments: string[],
    composed?: Composed,
    envelope?: Envelope,
  ): Promise<{ held: boolean }> {
    this.#conversation.enqueue(text, attachments, composed, envelope);
    this.#advance();
    return { held: this.#hold() !== null };
  }

  /** Esc is typing, and so holds the queue: the agent may put the prompt back in its input box. */
  async interrupt(): Promise<void> {
    const run = this.#station.run();
    if (run === null || this.#agent.runningPid() === null) {
      throw new UserError(`the agent in pane ${this.#id} is not running`);
    }
    const state = this.#agent.live()?.report.state;
    // At rest, Esc would clear the user's draft or open a menu.
    if (!state || state === 'working' || state === 'blocked' || this.#isOnItsWay()) {
      await this.#station.context.keeper.write(this.#id, run, { keys: ['Escape'] });
    } else this.#holdQueue();
    this.#advance();
  }

  releaseQueue(): void {
    this.#conversation.apply(
      { type: 'held', held: false },
      { type: 'turn', turn: { kind: 'none' } },
    );
    if (this.#agent.facts.input?.draft === 'typed') this.#tellKeeper('waived');
    this.#advance();
  }

  watch(onFeed: (feed: PaneFeed) => void): Watch {
    const watch = feedView(this.#conversation, onFeed);
    return {
      close: () => {
        watch.close();
        if (this.#isReady) this.queue.abandonEdits();
      },
    };
  }

  shown(activity: Activity, report: Report | null | undefined): Activity {
    return this.#status.shown(activity, report);
  }

  #onReady(): void {
    const doubted = this.#conversation.inDoubt();
    if (doubted && !this.#isWriting) {
      const { input } = this.#agent.facts;
      if (input?.delivery?.id === doubted.id) this.#awaitConfirmation(doubted);
      // Only the keeper that was asked can say that it wrote nothing.
      else if (this.#station.context.keeper.held.get(this.#id)?.run) this.#conversation.requeue();
      else this.#giveUp(doubted);
    }
    this.#isReady = true;
    this.#advance();
  }

  #onHook({ hook_event_name: name, prompt, source }: HookEvent): void {
    const isLaunch = this.#agent.awaitsFirstHook;
    this.#agent.awaitsFirstHook = false;
    const isPrompt = name === 'UserPromptSubmit';
    if (isPrompt) {
      this.#conversation.cause = undefined;
      const message = this.#written();
      if (message && isSamePrompt(promptOf(fullText(message)), prompt ?? ''))
        this.#confirm(message);
    }
    // A launch resumes by itself, and may keep a line that was typed ahead as a draft.
    const isSwitch =
      name === 'SessionStart' && (source === 'clear' || (source === 'resume' && !isLaunch));
    // A hook from while main was away says nothing of what has been typed since.
    if (this.#isReady && (isPrompt || isSwitch)) this.#tellKeeper('submitted');
    this.#advance();
  }

  #advance(): void {
    if (!this.#isReady) return;
    this.#agent.follow(() => {
      // The next agent that is typed into a shell may well have another conversation.
      if (this.#station.context.pane().kind === 'shell') this.#holdQueue();
    });
    const message = this.#written();
    if (message && this.#agent.kind() === 'other' && this.#isTaken(message)) this.#confirm(message);
    this.#holdAfterFailure();
    this.#deliver();
    this.#status.publish();
  }

  /** The messages behind a failed turn would most likely fail too. */
  #holdAfterFailure(): void {
    const report = this.#agent.live()?.report;
    if (report?.state !== 'error' || report.serial === this.#failedSerial) return;
    this.#failedSerial = report.serial;
    this.#holdQueue();
  }

  #deliver(): void {
    const [live, run, pid] = [this.#agent.live(), this.#station.run(), this.#agent.pid];
    if (!live || run === null || pid === null || this.#isWriting) return;
    const { report, input } = live;
    if (report.state === 'working' || report.state === 'blocked') return;
    if (input.draft === 'typed' || this.#isOnItsWay()) return;
    const message = this.#conversation.takeNext();
    if (!message) return;
    const keys = messageKeys(promptOf(fullText(message)), {
      kind: this.#agent.kind(),
      isPasteBracketed: input.isPasteBracketed,
      hasDraft: input.draft === 'waived',
      isMultiplexed: this.#station.follower?.isMultiplexed,
    });
    const guard = { id: message.id, serial: report.serial, count: input.count, pid };
    this.#isWriting = true;
    this.#write(run, Buffer.from(keys), guard)
      .catch((error: unknown) => {
        log(`cannot write a message to pane ${this.#id}`, error);
        return null;
      })
      .then((isWritten) => this.#afterWrite(message, isWritten, live))
      .catch((error: unknown) => log(`cannot store the queue of pane ${this.#id}`, error));
  }

  /** The keeper sees only the link to a far agent, so that agent's machine is asked first. */
  async #write(run: string, keys: Uint8Array, guard: Guard): Promise<boolean> {
    const { context, follower } = this.#station;
    if (!follower) return context.keeper.deliver(this.#id, run, keys, guard);
    const seen = await follower.look();
    if (seen?.life !== 'alive' || seen.pid !== guard.pid || !this.#isReady) return false;
    if (seen.isMultiplexed && seen.session?.status !== 'idle') return false;
    const { process } = context.status();
    if (process.kind !== 'running') return false;
    return context.keeper.deliver(this.#id, run, keys, { ...guard, pid: process.pid });
  }

  /** `isWritten` is null when the keeper did not say. */
  #afterWrite(message: QueuedMessage, isWritten: boolean | null, seen: object): void {
    this.#isWriting = false;
    if (!this.#isReady) return;
    if (isWritten) this.#awaitConfirmation(message);
    else if (this.#conversation.inDoubt()?.id === message.id) {
      if (isWritten === null) this.#giveUp(message);
      else this.#conversation.requeue();
    }
    // Asking again on the same facts would get the same refusal.
    if (isWritten === false && isDeepStrictEqual(seen, this.#agent.live())) this.#status.publish();
    else this.#advance();
  }

  #awaitConfirmation(message: QueuedMessage): void {
    clearTimeout(this.#confirmTimer);
    this.#confirmTimer = setTimeout(() => {
      if (this.#conversation.inDoubt()?.id === message.id) {
        // The user may have turned hooks off.
        if (this.#isTaken(message)) this.#confirm(message);
        else this.#giveUp(message);
      }
      this.#confirmed = undefined;
      this.#advance();
    }, CONFIRM_MS);
  }

  #confirm({ id, sender }: QueuedMessage): void {
    const { queue, held } = this.#conversation.state;
    this.#confirmed = id;
    this.#conversation.cause = sender;
    const { input, report } = this.#agent.facts;
    // The hook may come ahead of the keeper's word that it has written the message.
    const serial = input?.delivery?.id === id ? input.delivery.serial : report?.serial;
    this.#station.events.emit('taken', id, serial);
    this.#conversation.apply(
      { type: 'held', held: held && this.#unconfirmed()?.id !== id },
      { type: 'queue', queue: queue.filter((message) => message.id !== id) },
      { type: 'turn', turn: { kind: 'none' } },
    );
  }

  /** It may have arrived, so only the user may send it again. */
  #giveUp({ id }: QueuedMessage): void {
    this.#conversation.apply(
      { type: 'sent', id, sent: false },
      { type: 'held', held: true },
      { type: 'turn', turn: { kind: 'ended', id, outcome: 'interrupted' } },
    );
  }

  #holdQueue(): void {
    if (this.#conversation.state.queue.some(({ sent }) => !sent)) {
      this.#conversation.apply({ type: 'held', held: true });
    }
  }

  #tellKeeper(news: DraftNews): void {
    this.#station.context.keeper
      .noteDraft(this.#id, news)
      .catch((error: unknown) => log(`cannot tell the keeper of pane ${this.#id}'s draft`, error));
  }

  #hold(): Hold | null {
    const process = this.#station.context.status().agent?.process.kind;
    if (process !== 'running' && process !== 'starting') return 'stopped';
    const live = this.#agent.live();
    const isStarting = process === 'starting' || this.#agent.isStarting();
    if (!live && !isStarting) return 'silent';
    if (this.#conversation.state.held) return this.#unconfirmed() ? 'unconfirmed' : 'held';
    return live?.input.draft === 'typed' && !this.#isOnItsWay() ? 'draft' : null;
  }

  /** A message has been written, and the agent's report has yet to show it. */
  #isOnItsWay(): boolean {
    return !!this.#conversation.inDoubt() || this.#isAboutToWork(this.#agent.facts.report);
  }

  #isAboutToWork(report: Report | null | undefined): boolean {
    const delivery = this.#agent.live()?.input.delivery;
    return !!delivery && delivery.serial === report?.serial && delivery.id === this.#confirmed;
  }

  #isTaken({ id }: QueuedMessage): boolean {
    const delivery = this.#agent.facts.input?.delivery;
    return delivery?.id === id && delivery.isTaken;
  }

  /** The message that the agent may have, and has not confirmed. */
  #written(): QueuedMessage | undefined {
    return this.#conversation.inDoubt() ?? this.#unconfirmed();
  }

  #unconfirmed(): QueuedMessage | undefined {
    const { turn, queue } = this.#conversation.state;
    return turn.kind === 'ended' ? queue.find(({ id }) => id === turn.id) : undefined;
  }
}
