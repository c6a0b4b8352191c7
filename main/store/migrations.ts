/**
 * Step n takes the database from version n to n+1. A step that was released is never edited:
 * users' data has already been through it.
 */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE layout (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL) STRICT;
   CREATE TABLE panes (id TEXT PRIMARY KEY, json TEXT NOT NULL, status TEXT NOT NULL) STRICT;
   CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT;`,
];
