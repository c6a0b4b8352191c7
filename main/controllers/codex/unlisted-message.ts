// Codex records a message for the model, and a moment later for its clients. Killed between the
// two, it lists no such message, though the model will read it.
import { z } from 'zod';
import type { AgentState } from '../../../shared/agent/events';
import { endNoticeId } from '../agent/conversation';
import type { OpenThread } from './handshake';
import type { CodexTurn } from './protocol';
import { lastLinesOf } from './record';

/** A message's line holds its pictures too. */
const TAIL_BYTES = 32 * 1024 * 1024;
const FOR_CLIENTS = '"type":"UserMessage"';
/** Unlike the context that Codex adds in the user's role. */
const FROM_USER = '"user.text"';

const lineSchema = z.object({
  type: z.literal('response_item'),
  payload: z.object({
    content: z.array(z.object({ text: z.string().optional() })),
    internal_chat_message_metadata_passthrough: z.object({ turn_id: z.string() }),
  }),
});

function unlistedText(file: string, turn: string): string | undefined {
  try {
    const last = lastLinesOf(file, TAIL_BYTES).findLast(
      (line) => line.endsWith('}') && (line.includes(FOR_CLIENTS) || line.includes(FROM_USER)),
    );
    const { payload } = lineSchema.parse(JSON.parse(last ?? ''));
    const isOfTurn = payload.internal_chat_message_metadata_passthrough.turn_id === turn;
    return isOfTurn ? payload.content[0]?.text : undefined;
  } catch {
    // Without proof the message is sent again, which is better than losing it.
    return undefined;
  }
}

/** The turns of a server that has ended, with the message in doubt that only the model was given. */
export function withUnlistedMessage({ turns, record }: OpenThread, state: AgentState): CodexTurn[] {
  const turn = turns.at(-1);
  if (!turn || !record || turn.status === 'completed') return turns;
  const isSettled = state.items.some(({ id }) => id === endNoticeId(turn.id));
  const listed = turns.flatMap(({ items }) => items.map(({ clientId }) => clientId));
  const doubted = state.queue.filter(({ id, sent }) => sent && !listed.includes(id));
  if (isSettled || doubted.length === 0) return turns;

  const text = unlistedText(record, turn.id);
  const id = doubted.find((message) => text?.includes(message.text))?.id;
  if (id === undefined) return turns;
  const item = { type: 'userMessage', id, content: [{ type: 'text', text }] };
  return turns.with(-1, { ...turn, items: [...turn.items, item] });
}
