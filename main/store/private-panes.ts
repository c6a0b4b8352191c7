import type { Sql } from './sql';

const TABLES = [
  'agent_items',
  'agent_queue',
  'agent_turns',
  'agent_drafts',
  'answer_drafts',
  'agent_asks',
  'stopped_messages',
  'unindexed_items',
  'reviews',
];

export function isPrivatePane(database: Sql, pane: string): boolean {
  const row = database.prepare(`SELECT 1 FROM panes WHERE id = ? AND json ->> 'private'`).get(pane);
  return row !== undefined;
}

/** Deletes what was said in a pane. Its bytes stay in the file until that is scrubbed. */
export function eraseConversation(database: Sql, pane: string): void {
  database.transaction(() => {
    for (const table of TABLES) {
      database.prepare(`DELETE FROM ${table} WHERE pane = ?`).run(pane);
    }
  })();
}
