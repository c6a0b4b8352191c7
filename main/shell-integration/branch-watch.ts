import { type FSWatcher, watch } from 'node:fs';
import { log } from '../platform/log';
import { readGitHead } from './git-head';

/** Follows the git branch of one pane's folder. */
export class BranchWatch {
  private cwd = '';
  private watched: { folder: string; watcher: FSWatcher | null } | null = null;
  private state: 'resting' | 'reading' | 'outdated' | 'closed' = 'resting';

  constructor(private readonly onBranch: (branch: string | null) => void) {}

  /** One read at a time, so that a hung disk cannot use up Node's threads. */
  look(cwd: string = this.cwd): void {
    this.cwd = cwd;
    if (this.state === 'reading') this.state = 'outdated';
    if (this.state !== 'resting') return;
    this.state = 'reading';
    void readGitHead(cwd).then((head) => {
      if (this.state === 'closed') return;
      const isOutdated = this.state === 'outdated';
      this.state = 'resting';
      // HEAD may have changed before a new watch began.
      if (this.follow(head?.gitFolder) || isOutdated) this.look();
      else this.onBranch(head?.branch ?? null);
    });
  }

  close(): void {
    this.state = 'closed';
    this.follow(undefined);
  }

  /** Watches the folder, because git replaces HEAD. True if that is another folder than before. */
  private follow(folder: string | undefined): boolean {
    if (folder === this.watched?.folder) return false;
    this.watched?.watcher?.close();
    this.watched = folder === undefined ? null : { folder, watcher: this.watch(folder) };
    return true;
  }

  private watch(folder: string): FSWatcher | null {
    try {
      return watch(folder, { persistent: false }, (_event, name) => {
        if (name === 'HEAD' || name === null) this.look();
      }).on('error', (error) => log(`lost the watch on ${folder}`, error));
    } catch (error) {
      log(`cannot watch ${folder}`, error);
      return null;
    }
  }
}
