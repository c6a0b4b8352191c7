import { realpathSync } from 'node:fs';
import { folderOf } from '../process/process-table';

/** Soon enough that a split made right after a `cd` opens in the new folder. */
const SETTLE_MS = 50;

/**
 * Follows the folder of a process that does not report it. A shell prints a prompt after every
 * `cd`, so it is enough to look after output.
 */
export class FolderWatch {
  private readonly pid: number;
  private readonly onChange: (folder: string) => void;
  private seen: string;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(pid: number, folder: string, onChange: (folder: string) => void) {
    this.pid = pid;
    this.onChange = onChange;
    // The system resolves links. The user's own name for the folder stands until it is left.
    try {
      this.seen = realpathSync(folder);
    } catch {
      this.seen = folder;
    }
  }

  noteOutput(): void {
    if (!this.isStopped) this.timer ??= setTimeout(() => this.look(), SETTLE_MS);
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private look(): void {
    this.timer = undefined;
    const folder = folderOf(this.pid);
    if (folder === null || folder === this.seen) return;
    this.seen = folder;
    this.onChange(folder);
  }
}
