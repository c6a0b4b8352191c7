import { appendFile, mkdir, rm } from 'node:fs/promises';
import { log } from '../platform/log';
import { listSegments, segmentFile, type SpoolRecord } from './spool-format';

const SEGMENT_BYTES = 4 * 1024 * 1024;
/** Bounds what piles up while no main takes it. The oldest goes. */
const MAX_SEGMENTS = 64;

/** Terminals' text on its way to the search index. On disk, so that it waits for an absent main. */
export class Spool {
  private pending: string[] = [];
  private segment: { number: number; bytes: number } | null = null;
  private last = 0;
  private writing: Promise<unknown> = Promise.resolve();
  private isFailing = false;

  constructor(
    private readonly folder: string,
    private readonly onSegment: () => void,
  ) {}

  add(record: SpoolRecord): void {
    if (this.pending.push(`${JSON.stringify(record)}\n`) > 1) return;
    this.writing = this.writing.then(() => this.write());
  }

  async written(): Promise<void> {
    await this.writing;
  }

  /** Gives the segments that hold all that was added. None of them is written again. */
  seal(): Promise<number[]> {
    const sealed = this.writing.then(() => {
      this.segment = null;
      return listSegments(this.folder);
    });
    this.writing = sealed.catch(() => {});
    return sealed;
  }

  private async write(): Promise<void> {
    const text = this.pending.splice(0).join('');
    try {
      if (!this.segment || this.segment.bytes > SEGMENT_BYTES) this.segment = await this.start();
      await appendFile(segmentFile(this.folder, this.segment.number), text, { mode: 0o600 });
      if (this.segment.bytes === 0) this.onSegment();
      this.segment.bytes += Buffer.byteLength(text);
      this.isFailing = false;
    } catch (error) {
      // It may end in half a record.
      this.segment = null;
      if (!this.isFailing) log('Could not keep output for search', error);
      this.isFailing = true;
    }
  }

  private async start(): Promise<{ number: number; bytes: number }> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const earlier = listSegments(this.folder);
    for (const old of earlier.slice(0, 1 - MAX_SEGMENTS)) {
      await rm(segmentFile(this.folder, old), { force: true });
    }
    this.last = Math.max(Date.now(), this.last + 1, (earlier.at(-1) ?? 0) + 1);
    return { number: this.last, bytes: 0 };
  }
}
