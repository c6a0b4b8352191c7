import type { Sql } from './sql';

const TABLES = ['agent_items', 'agent_queue', 'agent_drafts', 'unindexed_items', 'reviews'];

export function isPrivatePane(database: Sql, pane: string): boolean {
  const row = database.prepare(`SELECT 1 FROM panes WHERE id = ? AND json ->> 'private'`).get(pane);
  return row !== undefined;
}

/** Removes what was said in a pane, from the file's free pages and its journal too. */
export function eraseConversation(database: Sql, pane: string): void {
  database.transaction(() => {
    for (const table of TABLES) {
      database.prepare(`DELETE FROM ${table} WHERE pane = ?`).run(pane);
    }
  })();
  database.exec('VACUUM');
  database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
}
