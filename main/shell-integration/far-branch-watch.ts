import { branchOf } from './git-head';

/** Follows the git branch of a folder on another machine. Nothing is watched there, so it is asked. */
export class FarBranchWatch {
  private wanted: string | undefined;
  private state: 'resting' | 'reading' | 'closed' = 'resting';

  constructor(
    private readonly readHead: (cwd: string) => Promise<string>,
    private readonly onBranch: (branch: string | null) => void,
  ) {}

  /** One question at a time, however slow the link. */
  look(cwd: string): void {
    if (this.state !== 'resting') return void (this.wanted = cwd);
    this.state = 'reading';
    this.wanted = undefined;
    void this.readHead(cwd)
      .then(branchOf, () => null)
      .then((branch) => {
        if (this.state === 'closed') return;
        this.state = 'resting';
        if (this.wanted === undefined) this.onBranch(branch);
        else this.look(this.wanted);
      });
  }

  close(): void {
    this.state = 'closed';
  }
}
