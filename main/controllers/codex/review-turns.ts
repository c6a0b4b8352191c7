// A review is a turn within a turn. Codex announces the start of the inner one, and the end of the
// outer one. These make it one ordinary turn.
import { z } from 'zod';
import type { CodexTurn } from './protocol';
import type { Incoming } from './rpc';

const itemEvent = z.object({
  threadId: z.string(),
  turnId: z.string(),
  item: z.object({ type: z.string() }),
});

const isReview = (turn: CodexTurn | undefined): turn is CodexTurn =>
  turn?.items.some(({ type }) => type === 'enteredReviewMode') ?? false;

export class ReviewTurns {
  #isReviewing = false;

  /** History has the inner turn just before its review, though its id, a UUIDv7, is later. */
  history(turns: CodexTurn[]): CodexTurn[] {
    const outer = turns.filter(({ id }, index) => {
      const next = turns[index + 1];
      return !isReview(next) || id < next.id;
    });
    const last = outer.at(-1);
    this.#isReviewing = isReview(last) && last.status === 'inProgress';
    return outer;
  }

  /** What to hear in place of `incoming`. */
  live(incoming: Incoming, thread: string): Incoming[] {
    const { method } = incoming;
    if (method === 'turn/completed') this.#isReviewing = false;
    if (method === 'turn/started' && this.#isReviewing) return [];
    const event = method === 'item/started' ? itemEvent.safeParse(incoming.params).data : undefined;
    if (event?.threadId !== thread) return [incoming];
    if (event.item.type === 'enteredReviewMode') {
      this.#isReviewing = true;
      const turn = { id: event.turnId, items: [], status: 'inProgress' };
      const params = { threadId: thread, turn };
      return [{ id: undefined, method: 'turn/started', params }, incoming];
    }
    // The reviewer's raw answer never completes. The one that does needs no start.
    return this.#isReviewing && event.item.type === 'agentMessage' ? [] : [incoming];
  }
}
