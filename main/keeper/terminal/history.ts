import { constants, readFileSync, renameSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../../../shared/errors';
import { log } from '../../platform/log';
import { decodeHistory, encodeRecord, HISTORY_HEADER, type HistoryRecord } from './history-format';

/** With time for the write itself, a power cut loses two seconds at most. */
const CHECKPOINT_MS = 1500;
/** Caps both a file's size beyond its snapshot, and the time that it takes to replay. */
export const MAX_APPENDED_BYTES = 2 * 1024 * 1024;

export function historyFile(folder: string, pane: string): string {
  return path.join(folder, `${encodeURIComponent(pane)}.history`);
}

export async function removeHistory(folder: string, pane: string): Promise<void> {
  for (const ending of ['', '.new', '.unknown']) {
    const file = historyFile(folder, pane) + ending;
    await rm(file, { force: true }).catch((error: unknown) =>
      log(`Could not remove ${file}`, error),
    );
  }
}

/** Keeps one terminal's output on disk. No failure here reaches the pane. */
export class History {
  private readonly file: string;
  private readonly snapshot: () => HistoryRecord;
  /** Records to append. Null when the file is to be replaced by a snapshot instead. */
  private pending: Buffer[] | null = null;
  private appendedBytes = 0;
  private isDirty = false;
  private isFailing = false;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> = Promise.resolve();

  constructor(folder: string, pane: string, snapshot: () => HistoryRecord) {
    this.file = historyFile(folder, pane);
    this.snapshot = snapshot;
  }

  /** What an earlier keeper saved. The first checkpoint replaces it, torn tail and all. */
  load(): HistoryRecord[] {
    try {
      const records = decodeHistory(readFileSync(this.file));
      if (records) return records;
      log(`${this.file} is in an unknown format, and was set aside`);
      renameSync(this.file, `${this.file}.unknown`);
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') log(`Could not read ${this.file}`, error);
    }
    return [];
  }

  /** Call once the mirror has taken this record. Its bytes are copied if they are needed. */
  append(record: HistoryRecord): void {
    if (this.pending) {
      const encoded = encodeRecord(record);
      this.pending.push(encoded);
      this.appendedBytes += encoded.length;
      if (this.appendedBytes > MAX_APPENDED_BYTES) this.pending = null;
    }
    this.isDirty = true;
    this.timer ??= setTimeout(() => void this.save(), CHECKPOINT_MS);
  }

  /** Settles when all output so far is on disk, or has failed to get there. */
  save(): Promise<void> {
    this.cancelTimer();
    this.writing = this.writing.then(() => this.checkpoint());
    return this.writing;
  }

  /** Settles when nothing more will be written. */
  close(): Promise<void> {
    this.cancelTimer();
    return this.writing;
  }

  private async checkpoint(): Promise<void> {
    if (!this.isDirty) return;
    const { pending } = this;
    this.pending = [];
    this.isDirty = false;
    try {
      if (pending) {
        // Without O_CREAT: a file that has vanished must start again from a snapshot.
        await writeDurably(this.file, constants.O_WRONLY | constants.O_APPEND, pending);
      } else {
        this.appendedBytes = 0;
        await writeDurably(`${this.file}.new`, 'w', [
          HISTORY_HEADER,
          encodeRecord(this.snapshot()),
        ]);
        await rename(`${this.file}.new`, this.file);
      }
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) log(`Could not save ${this.file}`, error);
      this.isFailing = true;
      this.isDirty = true;
      this.pending = null;
    }
  }

  private cancelTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

async function writeDurably(file: string, flags: string | number, parts: Buffer[]): Promise<void> {
  const handle = await open(file, flags, 0o600);
  try {
    await handle.writeFile(Buffer.concat(parts));
    await handle.datasync();
  } finally {
    await handle.close();
  }
}
