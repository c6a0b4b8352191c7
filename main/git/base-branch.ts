import { git, type Machine } from './git';

const keyFor = (branch: string): string => `branch.${branch}.muntinBase`;

/** Null with a detached HEAD. */
export async function currentBranch(machine: Machine, cwd: string): Promise<string | null> {
  const { text } = await git(machine, cwd, ['symbolic-ref', '-q', 'HEAD'], { allow: [1] });
  return text.replace(/^refs\/heads\//, '') || null;
}

export async function isCommit(machine: Machine, cwd: string, name: string): Promise<boolean> {
  const args = ['rev-parse', '-q', '--verify', '--end-of-options', `${name}^{commit}`];
  return (await git(machine, cwd, args, { allow: [1] })).code === 0;
}

/** Kept in git's config, where it follows a rename of the branch and goes when that does. */
export async function recordBase(
  machine: Machine,
  cwd: string,
  branch: string,
  base: string,
): Promise<void> {
  await git(machine, cwd, ['config', '--', keyFor(branch), base]);
}

/** Null unless the branch was made for a worktree. */
export async function recordedBase(
  machine: Machine,
  cwd: string,
  branch: string,
): Promise<string | null> {
  const { text } = await git(machine, cwd, ['config', '--get', keyFor(branch)], { allow: [1] });
  return /^[^-]/.test(text) ? text : null;
}

/**
 * What the folder's branch is to be merged into: the base recorded when its worktree was made, or
 * else the repository's main branch. Null if there is none, or the folder is on it.
 */
export async function baseBranchOf(machine: Machine, cwd: string): Promise<string | null> {
  const branch = await currentBranch(machine, cwd);
  const recorded = branch === null ? null : await recordedBase(machine, cwd, branch);
  if (recorded !== null && (await isCommit(machine, cwd, recorded))) return recorded;
  const originHead = ['symbolic-ref', '-q', '--short', 'refs/remotes/origin/HEAD'];
  const remote = (await git(machine, cwd, originHead, { allow: [1] })).text;
  for (const name of [remote.replace(/^origin\//, ''), remote, 'main', 'master', 'trunk']) {
    if (name === branch) return null;
    if (/^[^-]/.test(name) && (await isCommit(machine, cwd, name))) return name;
  }
  return null;
}
