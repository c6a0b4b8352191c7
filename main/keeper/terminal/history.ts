import { constants, readFileSync, renameSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../../../shared/errors';
import { log } from '../../platform/log';
import { decodeHistory, encodeRecord, HISTORY_HEADER, type HistoryRecord } from './history-format';
import type { Screen } from './screen';

/** With time for the write itself, a power cut loses two seconds at most. */
const CHECKPOINT_MS = 1500;
/** Caps both a file's size beyond its snapshot, and the time that it takes to replay. */
export const MAX_APPENDED_BYTES = 2 * 1024 * 1024;
/**
 * A full snapshot can hold up every pane for a tenth of a second. During a flood, whose scrollback
 * is soon replaced anyway, this many checkpoints in a row save only the screen.
 */
const MAX_SCREENS = 6;
/** Cancels any sequence, leaves the alternate screen, resets the modes and clears the screen. */
const BLANK_SCREEN = Buffer.from('\x18\x1b[?1047l\x1b[!p\x1b[H\x1b[J');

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
  private readonly source: Screen;
  /** Only a `current` file is known to end in a whole record, and can be appended to. */
  private state: 'missing' | 'current' | 'outdated' = 'outdated';
  private pending: Buffer[] = [];
  private appendedBytes = 0;
  private appendedScreens = 0;
  private isDirty = false;
  private isFailing = false;
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> = Promise.resolve();

  constructor(folder: string, pane: string, source: Screen) {
    this.file = historyFile(folder, pane);
    this.source = source;
  }

  /** What an earlier keeper saved. The first checkpoint replaces it, torn tail and all. */
  load(): HistoryRecord[] {
    try {
      const records = decodeHistory(readFileSync(this.file));
      if (records) return records;
      log(`${this.file} is in an unknown format, and was set aside`);
      renameSync(this.file, `${this.file}.unknown`);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') this.state = 'missing';
      else log(`Could not read ${this.file}`, error);
    }
    return [];
  }

  /** Call once the mirror has taken this record. Its bytes are copied if they are needed. */
  append(record: HistoryRecord): void {
    if (!this.isOverCap) {
      const encoded = encodeRecord(record);
      this.pending.push(encoded);
      this.appendedBytes += encoded.length;
    }
    this.markDirty();
  }

  /** Settles when all output so far is on disk, or has failed to get there. */
  save(): Promise<void> {
    return this.enqueue(() => false);
  }

  /** Settles when nothing more will be written. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.save();
  }

  /** Past the cap, output is no longer recorded, and only a snapshot can make up for it. */
  private get isOverCap(): boolean {
    return this.appendedBytes > MAX_APPENDED_BYTES;
  }

  private markDirty(): void {
    this.isDirty = true;
    this.timer ??= setTimeout(() => {
      void this.enqueue(() => this.source.isFlooding() && this.appendedScreens < MAX_SCREENS);
    }, CHECKPOINT_MS);
  }

  private enqueue(screenWillDo: () => boolean): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing = this.writing.then(() => this.checkpoint(screenWillDo()));
    return this.writing;
  }

  private async checkpoint(screenWillDo: boolean): Promise<void> {
    if (!this.isDirty || this.isClosed) return;
    const records = this.pending.splice(0);
    this.isDirty = false;
    try {
      if (this.state === 'outdated' || (this.isOverCap && !screenWillDo)) {
        this.appendedBytes = 0;
        this.appendedScreens = 0;
        await this.replace([encodeRecord(this.source.snapshot('full'))]);
      } else {
        if (this.isOverCap) records.push(this.screenRecord());
        if (this.state === 'missing') await this.replace(records);
        // Without O_CREAT: a file that has vanished must start again from a snapshot.
        else await writeDurably(this.file, constants.O_WRONLY | constants.O_APPEND, records);
      }
      this.state = 'current';
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) log(`Could not save ${this.file}`, error);
      this.state = 'outdated';
      this.isFailing = true;
      this.isDirty = true;
    }
  }

  /** Stands in for a full snapshot, which stays due. */
  private screenRecord(): Buffer {
    const screen = this.source.snapshot('screen');
    this.appendedScreens++;
    this.markDirty();
    return encodeRecord({ ...screen, bytes: Buffer.concat([BLANK_SCREEN, screen.bytes]) });
  }

  private async replace(records: Buffer[]): Promise<void> {
    await writeDurably(`${this.file}.new`, 'w', [HISTORY_HEADER, ...records]);
    await rename(`${this.file}.new`, this.file);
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
