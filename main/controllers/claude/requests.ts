import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { checkAnswer } from '../../../shared/agent/answers';
import type { AgentEvent } from '../../../shared/agent/events';
import type { Answers, Approval, Decision } from '../../../shared/agent/requests';
import { UserError } from '../../../shared/errors';
import { log } from '../../platform/log';
import type { Station } from '../terminal-agent/station';
import type { HookEvent } from './hook-events';
import { readRequest, type Request } from './read-request';
import { WaitingHook } from './waiting-hook';

const REVIEW_MS = 500;

/**
 * Hooks and reports come by different roads, so a request is let go only when this many reviews
 * have found no dialog: few once its dialog was seen, and more while that may be yet to open.
 */
const REVIEWS = { afterDialog: 3, beforeDialog: 20 };

/** Claude puts the user's answer into these tools' input. */
const AMENDED_TOOLS = new Set(['AskUserQuestion', 'ExitPlanMode']);

interface Waiting extends Request {
  event: HookEvent;
  hook: WaitingHook;
  reviewsLeft: number;
}

/** What a Claude waits to hear. Each request races Claude's own dialog, and the first answer wins. */
export class ClaudeRequests {
  readonly #station: Station;
  readonly #catchUp: () => void;
  readonly #waiting = new Map<string, Waiting>();
  #timer: NodeJS.Timeout | undefined;

  constructor(station: Station, catchUp: () => void) {
    this.#station = station;
    this.#catchUp = catchUp;
  }

  approvals(): readonly Approval[] {
    this.#catchUp();
    this.review();
    return this.#station.conversation.state.approvals;
  }

  async answer(id: string, decision: Decision, answers: Answers = []): Promise<void> {
    const gone = new UserError(`request ${id} is no longer waiting`);
    const isShown = this.approvals().some((approval) => approval.id === id);
    const request = this.#waiting.get(id);
    if (!request || !isShown) throw gone;
    checkAnswer(request.approval, decision, answers);
    const wasWaiting = request.hook.release({
      hookSpecificOutput: {
        hookEventName: 'PermissionRequest',
        decision: request.reply(decision, answers),
      },
    });
    this.#waiting.delete(id);
    const hold: AgentEvent[] =
      wasWaiting && decision === 'stop' ? [{ type: 'held', held: true }] : [];
    this.#station.conversation.apply({ type: 'resolved', id }, ...hold);
    if (!wasWaiting) throw gone;
  }

  take(event: HookEvent, file: string): void {
    const pane = this.#station.context.pane();
    // The same for every main that meets this request, and for no other request.
    const id = `${pane.id}-${path.basename(file).replace('event-', '')}`;
    const request = readRequest(event, { id, environment: pane.environment, cwd: pane.cwd });
    const hook = new WaitingHook(file);
    this.#waiting.set(id, { ...request, event, hook, reviewsLeft: REVIEWS.beforeDialog });
    this.#timer ??= setInterval(() => this.#tick(), REVIEW_MS).unref();
    // Later lines of the log may show that it has been answered.
    queueMicrotask(() => this.review());
  }

  /** After Yes in its dialog Claude leaves the hook waiting, and says nothing until the tool ends. */
  overhear(event: HookEvent): void {
    const name = event.hook_event_name;
    const own = [...this.#waiting.values()].filter((one) => one.event.agent_id === event.agent_id);
    if (name === 'Stop') for (const request of own) this.#letGo(request);
    if (!name.startsWith('PostToolUse')) return;
    const ran = own.find(
      ({ event: { tool_name: tool = '', tool_input: input } }) =>
        tool === event.tool_name &&
        (AMENDED_TOOLS.has(tool) || isDeepStrictEqual(input, event.tool_input)),
    );
    if (ran) this.#letGo(ran);
  }

  /** Shows the requests that still wait, while Claude has a dialog open. */
  review(): void {
    if (this.#waiting.size === 0) return;
    const { context, conversation } = this.#station;
    const hasExited = context.status().agent?.process.kind === 'exited';
    const hasDialog = this.#hasDialog();
    for (const request of this.#waiting.values()) {
      const { approval } = request;
      const isShown = conversation.state.approvals.some(({ id }) => id === approval.id);
      if (hasExited || !request.hook.isWaiting()) this.#letGo(request);
      else if (hasDialog) {
        request.reviewsLeft = REVIEWS.afterDialog;
        if (!isShown) conversation.apply({ type: 'asked', approval });
      } else if (isShown) conversation.apply({ type: 'resolved', id: approval.id });
    }
  }

  /** The hooks go on waiting, for the next main. */
  dispose(): void {
    clearInterval(this.#timer);
    this.#waiting.clear();
  }

  /** A Claude whose reports are turned off is taken at its hook's word. */
  #hasDialog(): boolean {
    const { report } = this.#station.context.status();
    return !report || report.state === 'blocked';
  }

  #tick(): void {
    try {
      this.review();
      for (const request of this.#hasDialog() ? [] : this.#waiting.values()) {
        if (--request.reviewsLeft <= 0) this.#letGo(request);
      }
    } catch (error) {
      log('cannot review what Claude asks', error);
    }
    if (this.#waiting.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #letGo({ approval: { id }, hook }: Waiting): void {
    this.#waiting.delete(id);
    hook.release();
    this.#station.conversation.apply({ type: 'resolved', id });
  }
}
