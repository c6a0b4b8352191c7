/**
 * Step n takes the database from version n to n+1. A step that was released is never edited:
 * users' data has already been through it.
 */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE layout (id INTEGER PRIMARY KEY CHECK (id = 1), json TEXT NOT NULL) STRICT;
   CREATE TABLE panes (id TEXT PRIMARY KEY, json TEXT NOT NULL, status TEXT NOT NULL) STRICT;`,
  `CREATE TABLE agent_items (
     position INTEGER PRIMARY KEY,
     pane TEXT NOT NULL REFERENCES panes (id) ON DELETE CASCADE,
     id TEXT NOT NULL, json TEXT NOT NULL, UNIQUE (pane, id)) STRICT;
   CREATE TABLE agent_queue (
     position INTEGER PRIMARY KEY,
     pane TEXT NOT NULL REFERENCES panes (id) ON DELETE CASCADE,
     id TEXT NOT NULL, text TEXT NOT NULL, sent INTEGER NOT NULL, UNIQUE (pane, id)) STRICT;
   CREATE TABLE agent_turns (
     pane TEXT PRIMARY KEY REFERENCES panes (id) ON DELETE CASCADE,
     turn TEXT NOT NULL, held INTEGER NOT NULL) STRICT;`,
  `CREATE TABLE closings (position INTEGER PRIMARY KEY AUTOINCREMENT, json TEXT NOT NULL) STRICT;
   ALTER TABLE panes ADD COLUMN closing INTEGER REFERENCES closings (position) ON DELETE CASCADE;
   CREATE TABLE confirmed_layouts (file TEXT PRIMARY KEY, digest TEXT NOT NULL) STRICT;`,
  `ALTER TABLE agent_queue ADD COLUMN attachments TEXT NOT NULL DEFAULT '[]';`,
  `CREATE TABLE recent_folders (path TEXT PRIMARY KEY) STRICT;`,
  `ALTER TABLE agent_queue ADD COLUMN skills TEXT NOT NULL DEFAULT '[]';
   CREATE TABLE agent_drafts (
     pane TEXT PRIMARY KEY REFERENCES panes (id) ON DELETE CASCADE, json TEXT NOT NULL) STRICT;`,
  `CREATE TABLE agent_gauges (
     pane TEXT PRIMARY KEY REFERENCES panes (id) ON DELETE CASCADE, json TEXT NOT NULL) STRICT;`,
  `CREATE TABLE thread_roots (thread TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;`,
  `CREATE TABLE thread_selections (thread TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;`,
  `ALTER TABLE agent_queue ADD COLUMN sender TEXT NOT NULL DEFAULT 'null';`,
  `CREATE TABLE reviews (
     pane TEXT PRIMARY KEY REFERENCES panes (id) ON DELETE CASCADE, json TEXT NOT NULL) STRICT;`,
];
