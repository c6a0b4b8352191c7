/** What a worktree holds that exists nowhere else. */
export interface WorktreeReport {
  environment: string;
  folder: string;
  /** Null with a detached HEAD. */
  branch: string | null;
  base: string | null;
  uncommitted: string[];
  untracked: string[];
  /** Ignored files, other than the usual products of an install or a build. */
  ignored: string[];
  /** Their repositories go with the worktree. */
  submodules: string[];
  /** Commits that the base lacks; with a detached HEAD, that every branch and tag lacks. */
  unmerged: string[];
  /** The branch was made for the worktree, and its base has all of it. */
  deletesBranch: boolean;
  /** Stands for all that a removal discards, so that consent covers only what was named. */
  digest: string;
}

export interface Loss {
  label: string;
  names: string[];
}

const MAX_NAMED = 20;

export function lossesOf(report: Omit<WorktreeReport, 'digest'>): Loss[] {
  return [
    { label: 'Uncommitted changes', names: report.uncommitted },
    { label: 'Untracked files', names: report.untracked },
    { label: 'Ignored files', names: report.ignored },
    { label: 'Submodules, with any work only they have', names: report.submodules },
    { label: 'Commits on no branch', names: report.branch === null ? report.unmerged : [] },
  ].filter(({ names }) => names.length > 0);
}

export function someOf(names: string[]): string[] {
  const rest = names.length - MAX_NAMED;
  return rest > 1 ? [...names.slice(0, MAX_NAMED), `and ${rest} more`] : names;
}

export function describeLosses(losses: Loss[]): string {
  return losses.map(({ label, names }) => `${label}: ${someOf(names).join(', ')}`).join('; ');
}

/** What a removal does with the branch. */
export function branchFate({ branch, base, unmerged, deletesBranch }: WorktreeReport): string {
  if (branch === null) return 'It is on no branch.';
  if (deletesBranch)
    return `The branch ${branch} goes with the worktree: ${base} has all its commits.`;
  if (unmerged.length === 0) return `The branch ${branch} is kept.`;
  const commits = unmerged.length === 1 ? '1 commit' : `${unmerged.length} commits`;
  return `The branch ${branch} is kept, with ${commits} not merged into ${base}.`;
}
