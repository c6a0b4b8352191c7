import Sqlite, { type Database } from 'better-sqlite3';

const JSON_TABLES = ['agent_items', 'agent_drafts', 'agent_gauges', 'reviews'];
const ROWS_PER_STEP = 1000;

/** What SQLite throws when it comes upon damage by itself. */
export function damage(why: string): Error {
  return new Sqlite.SqliteError(why, 'SQLITE_CORRUPT');
}

/** Reads the whole database, and throws if it is damaged. It yields where other work may go on. */
export function* checkSoundness(database: Database): Generator<void> {
  const verdict = String(database.pragma('quick_check(1)', { simple: true }));
  if (verdict !== 'ok') throw damage(verdict);
  // SQLite has no checksums, so a row can be garbled in a file that it finds sound.
  for (const table of JSON_TABLES) {
    const step = database.prepare<[number], { last: number | null; isValid: number }>(
      `SELECT max(row) AS last, min(isValid) AS isValid FROM
         (SELECT rowid AS row, json_valid(json) AS isValid FROM ${table}
          WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_STEP})`,
    );
    for (let rows = step.get(0); rows?.last; rows = step.get(rows.last)) {
      if (!rows.isValid) throw damage(`a row of ${table} is garbled`);
      yield;
    }
  }
}

export function requireSound(database: Database): void {
  Array.from(checkSoundness(database));
}
