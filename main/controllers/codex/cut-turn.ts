import type { AgentEvent } from '../../../shared/agent/events';
import { endNoticeId, notice, type Conversation } from '../agent/conversation';

const CUT = 'Cut short: Codex ended during this turn.';

/**
 * Codex records a turn that died with it as interrupted, and a request that nobody answered as
 * declined. Call this before history is taken in, and its result afterwards.
 */
export function watchForCut(conversation: Conversation, isLive: boolean): () => void {
  const { turn, items } = conversation.state;
  const before = new Map(items.map(({ id, state }) => [id, state]));
  return () => {
    const { turn: last } = conversation.state;
    const isNews = last.kind === 'ended' && (turn.kind !== 'ended' || turn.id !== last.id);
    const isCut = !isLive && isNews && last.outcome === 'interrupted';
    const unanswered = conversation.state.items
      .filter(({ id, state }) => state === 'declined' && before.get(id) !== 'declined')
      // A turn that was cut earlier is read again at each start.
      .filter(({ id }) => isCut || before.get(id) === 'interrupted')
      .map((item): AgentEvent => ({ type: 'item', item: { ...item, state: 'interrupted' } }));
    conversation.apply(
      ...unanswered,
      ...(isCut ? [notice(endNoticeId(last.id), 'info', CUT)] : []),
    );
  };
}
