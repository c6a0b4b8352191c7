import { EventEmitter } from 'node:events';
import { AgentStore } from '../../store/agent-store';
import { Conversation } from '../agent/conversation';
import type { ControllerContext } from '../controller';
import type { Station, StationEvents } from './station';

/** The agent that a terminal pane was opened for, or that the user typed into its shell. */
export class TerminalAgent implements Station {
  readonly conversation: Conversation;
  readonly events = new EventEmitter<StationEvents>();

  constructor(
    readonly context: ControllerContext,
    readonly run: () => string | null,
  ) {
    this.conversation = new Conversation(new AgentStore(context.database, context.pane().id));
  }
}
