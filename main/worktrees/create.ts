import type { WorktreeWish } from '../../shared/commands/worktrees';
import { UserError } from '../../shared/errors';
import { folderFor } from '../../shared/worktrees/folders';
import { currentBranch, isCommit, recordBase } from '../git/base-branch';
import { git, type Machine } from '../git/git';
import { inTurn, repositoryAt, type Repository } from './repository';

export interface Made {
  folder: string;
  /** The counterpart of the folder that it was asked from, if the branch has one. */
  cwd: string;
}

async function requireBranchName(machine: Machine, cwd: string, branch: string): Promise<void> {
  const check = await git(machine, cwd, ['check-ref-format', `refs/heads/${branch}`], {
    allow: [1],
  });
  if (check.code !== 0 || /^(-|HEAD$|@$)/.test(branch)) {
    throw new UserError(`"${branch}" is not a valid name for a branch`);
  }
}

/** `a/b` and `a-b` want the same folder. */
function freeFolder(repository: Repository, wanted: string): string {
  for (let count = 1; ; count++) {
    const folder = count === 1 ? wanted : `${wanted}-${count}`;
    if (!repository.linked.some((each) => each.folder === folder)) return folder;
  }
}

async function startOf(machine: Machine, cwd: string, base: string | undefined): Promise<string> {
  if (base !== undefined) {
    if (!base.startsWith('-') && (await isCommit(machine, cwd, base))) {
      // `HEAD~2` would mean something else in the worktree.
      const args = ['rev-parse', '--verify', '--symbolic-full-name', base];
      const { text } = await git(machine, cwd, args);
      if (text.startsWith('refs/')) return text.replace(/^refs\/(heads|remotes|tags)\//, '');
      return (await git(machine, cwd, ['rev-parse', '--verify', `${base}^{commit}`])).text;
    }
    throw new UserError(`no branch or commit "${base}" to start from`);
  }
  if (!(await isCommit(machine, cwd, 'HEAD'))) {
    throw new UserError(`${cwd} has no commit yet, and a worktree starts from one`);
  }
  return (await currentBranch(machine, cwd)) ?? startOf(machine, cwd, 'HEAD');
}

/** Checks a branch out in a new worktree, making the branch if there is none. */
export function createWorktree(
  machine: Machine,
  repository: Repository,
  { branch, base }: WorktreeWish,
): Promise<Made> {
  const { top, prefix, main } = repository;
  return inTurn(machine, repository, async () => {
    await requireBranchName(machine, top, branch);
    const now = await repositoryAt(machine, top);
    if (now.linked.some((each) => each.branch === branch && each.isGone)) {
      throw new UserError(
        `the branch ${branch} belongs to a worktree whose folder is gone; run "git worktree prune"`,
      );
    }
    const holder =
      now.mainBranch === branch ? main : now.linked.find((each) => each.branch === branch)?.folder;
    if (holder !== undefined) {
      throw new UserError(
        `the branch ${branch} is already checked out in ${holder}; open a pane there, or choose another name`,
      );
    }
    const folder = freeFolder(now, folderFor(main, branch));
    if (await isCommit(machine, top, `refs/heads/${branch}`)) {
      if (base !== undefined) {
        throw new UserError(`the branch ${branch} exists, so it cannot start from ${base}`);
      }
      await git(machine, top, ['worktree', 'add', '-q', '--', folder, branch]);
    } else {
      const start = await startOf(machine, top, base);
      await git(machine, top, ['branch', '--no-track', '--', branch, start]);
      try {
        await git(machine, top, ['worktree', 'add', '-q', '--', folder, branch]);
      } catch (error) {
        await git(machine, top, ['branch', '-D', '--', branch], { allow: [1] });
        throw error;
      }
      await recordBase(machine, top, branch, start);
    }
    const inner = ['rev-parse', '-q', '--verify', `HEAD:${prefix}/`];
    const hasInner =
      prefix !== '' && (await git(machine, folder, inner, { allow: [1] })).code === 0;
    return { folder, cwd: hasInner ? `${folder}/${prefix}` : folder };
  });
}
