import { z } from 'zod';
import { isPrivatePane } from './private-panes';
import { PrivateRecords } from './private-records';
import type { Sql } from './sql';

const askSchema = z.object({
  /** That of its message. */
  id: z.string(),
  /** The pane that asked, if one did. */
  from: z.string().optional(),
  /** Until then, a crash may have come before the message was queued. */
  isQueued: z.boolean(),
  reply: z.union([z.object({ answer: z.string() }), z.object({ failure: z.string() })]).optional(),
});
export type Ask = z.infer<typeof askSchema>;

/** The questions to a pane whose askers have yet to take their answers. */
export class AskStore {
  constructor(private readonly database: Sql) {}

  of(pane: string): Ask[] {
    const unstored = PrivateRecords.of(this.database).get(pane, 'asks');
    if (unstored) return z.array(askSchema).parse(unstored);
    return this.database
      .prepare<[string], { json: string }>('SELECT json FROM agent_asks WHERE pane = ?')
      .all(pane)
      .map(({ json }) => askSchema.parse(JSON.parse(json)));
  }

  put(pane: string, ask: Ask): void {
    if (isPrivatePane(this.database, pane)) return this.keep(pane, ask.id, [ask]);
    this.database
      .prepare('REPLACE INTO agent_asks (pane, id, json) SELECT id, ?, ? FROM panes WHERE id = ?')
      .run(ask.id, JSON.stringify(ask), pane);
  }

  remove(pane: string, id: string): void {
    if (isPrivatePane(this.database, pane)) return this.keep(pane, id, []);
    this.database.prepare('DELETE FROM agent_asks WHERE pane = ? AND id = ?').run(pane, id);
  }

  private keep(pane: string, id: string, instead: Ask[]): void {
    const others = this.of(pane).filter((ask) => ask.id !== id);
    PrivateRecords.of(this.database).set(pane, 'asks', [...others, ...instead]);
  }
}
