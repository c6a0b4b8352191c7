import type { Composed } from '../../../shared/agent/draft';
import type { Answers, Approval, Decision } from '../../../shared/agent/requests';
import type { AgentItem } from '../../../shared/agent/events';
import type { PaneController } from '../controller';
import type { LiveAgent } from './live-agent';
import type { QueueEditor } from './queue-editor';
import type { Lookup } from './lookup';
import type { Threads } from './threads';

/** What the commands and the inbox need of an agent's pane, whatever its protocol. */
export interface AgentController extends PaneController {
  readonly lookup: Lookup;
  readonly threads: Threads;
  /** As `send`, with files. */
  message(text: string, attachments: string[], composed?: Composed): Promise<{ held: boolean }>;
  items(): readonly AgentItem[];
  approvals(): readonly Approval[];
  /** Rejects if that approval no longer waits. */
  answer(approval: string, decision: Decision, answers: Answers): Promise<void>;
  /** Ends the turn and its commands, and holds the queue. */
  interrupt(): Promise<void>;
  /** Lets a held queue go on. */
  releaseQueue(): void;
  readonly queue: QueueEditor;
  /** Throws unless the agent is running. */
  live(): LiveAgent;
}

export function isAgent(controller: PaneController): controller is AgentController {
  return 'approvals' in controller;
}
