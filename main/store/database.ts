import { closeSync, openSync } from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { messageOf, UserError } from '../../shared/errors';
import { MIGRATIONS } from './migrations';

/** Opens the database at the newest schema. One from a newer Muntin is refused untouched. */
export function openDatabase(file: string, migrations: readonly string[] = MIGRATIONS): Database {
  // SQLite gives its journal files the mode of this one.
  if (file !== ':memory:') closeSync(openSync(file, 'a', 0o600));
  const database = new Sqlite(file);
  try {
    const version = Number(database.pragma('user_version', { simple: true }));
    if (version > migrations.length) {
      throw new Error(
        `it is from a newer Muntin (format ${version}; this one reads up to ${migrations.length})`,
      );
    }
    database.pragma('journal_mode = WAL');
    // A commit survives any crash of the app without a sync on each key press.
    database.pragma('synchronous = NORMAL');
    database.pragma('foreign_keys = ON');
    database.transaction(() => {
      for (const step of migrations.slice(version)) database.exec(step);
      if (version < migrations.length) database.pragma(`user_version = ${migrations.length}`);
    })();
    return database;
  } catch (error) {
    database.close();
    throw new UserError(`cannot open ${file}: ${messageOf(error)}`, { cause: error });
  }
}
