import type { AgentEvent } from '../../../shared/agent/events';
import type { PaneFeed } from '../../../shared/bridge';
import type { Watch } from '../controller';
import type { Conversation } from './conversation';

/** A model streams a token at a time, and a view needs no more than one message a frame. */
const BATCH_MS = 16;

export function feedView(conversation: Conversation, onFeed: (feed: PaneFeed) => void): Watch {
  const pending: AgentEvent[] = [];
  let timer: NodeJS.Timeout | undefined;
  onFeed({ kind: 'agent', events: [{ type: 'snapshot', state: conversation.state }] });
  const unlisten = conversation.listen((events) => {
    pending.push(...events);
    timer ??= setTimeout(() => {
      timer = undefined;
      onFeed({ kind: 'agent', events: pending.splice(0) });
    }, BATCH_MS);
  });
  return {
    close(): void {
      unlisten();
      clearTimeout(timer);
    },
  };
}
