import type { JSX } from 'react';
import { fullText } from '../../shared/agent/attachments';
import type { AgentState } from '../../shared/agent/events';

interface Props {
  state: AgentState;
  /** False when the agent has exited. */
  live: boolean;
  /** While it is, the transcript shows the message that is on its way. */
  busy: boolean;
  onRelease: () => void;
}

export function Queue({ state, live, busy, onRelease }: Props): JSX.Element | null {
  const waiting = state.queue.filter((message) => !(message.sent && busy));
  if (waiting.length === 0) return null;
  const canDeliver = live && state.obstacle === null;
  return (
    <section className="agent-queue" aria-label="Queued messages">
      <header>
        {!canDeliver ? 'Held until Codex is restarted' : state.held ? 'Held' : 'Queued'}
        {canDeliver && state.held && (
          <button type="button" className="button" onClick={onRelease}>
            Send now
          </button>
        )}
      </header>
      <ol>
        {waiting.map((message) => (
          <li key={message.id} title={fullText(message)}>
            {fullText(message)}
          </li>
        ))}
      </ol>
    </section>
  );
}
