import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { checkSoundness } from './soundness';

/** The latest first. */
export function backupFiles(file: string): [string, string] {
  return [`${file}.backup`, `${file}.backup.old`];
}

/** Copies a few pages at a time. A copy that is not sound replaces no backup. */
export async function takeBackup(database: Database, file: string): Promise<void> {
  const [latest, older] = backupFiles(file);
  const draft = `${latest}.new`;
  try {
    writeFileSync(draft, '', { mode: 0o600 });
    await database.backup(draft);
    await seal(draft);
    renameIfThere(latest, older);
    renameSync(draft, latest);
  } finally {
    rmSync(draft, { force: true });
  }
}

async function seal(draft: string): Promise<void> {
  const copy = new Sqlite(draft);
  try {
    copy.pragma('journal_mode = DELETE');
    const check = checkSoundness(copy);
    while (!check.next().done) await nextTurn();
  } finally {
    copy.close();
  }
  const descriptor = openSync(draft, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function renameIfThere(from: string, to: string): void {
  if (existsSync(from)) renameSync(from, to);
}
