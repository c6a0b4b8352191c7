import { EventEmitter } from 'node:events';
import type { Answers, Approval, Decision } from '../../../shared/agent/requests';
import { AgentStore } from '../../store/agent-store';
import { Conversation } from '../agent/conversation';
import { ClaudeHooks } from '../claude/claude-hooks';
import type { ControllerContext } from '../controller';
import type { Station, StationEvents } from './station';

/** The agent that a terminal pane was opened for, or that the user typed into its shell. */
export class TerminalAgent implements Station {
  readonly conversation: Conversation;
  readonly events = new EventEmitter<StationEvents>();
  readonly #hooks: ClaudeHooks;

  constructor(
    readonly context: ControllerContext,
    readonly run: () => string | null,
  ) {
    this.conversation = new Conversation(new AgentStore(context.database, context.pane().id));
    this.#hooks = new ClaudeHooks(this);
  }

  approvals(): readonly Approval[] {
    return this.#hooks.requests.approvals();
  }

  answer(approval: string, decision: Decision, answers: Answers): Promise<void> {
    return this.#hooks.requests.answer(approval, decision, answers);
  }
}
