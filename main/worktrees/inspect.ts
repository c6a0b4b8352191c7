import { createHash } from 'node:crypto';
import { UserError } from '../../shared/errors';
import { lossesOf, type WorktreeReport } from '../../shared/worktrees/report';
import { baseBranchOf, recordedBase } from '../git/base-branch';
import { git, type Machine } from '../git/git';
import { repositoryAt } from './repository';

/** What an install or a build makes again. Any other ignored file may be the only copy. */
const REBUILT =
  /(^|\/)(node_modules|dist|target|coverage|__pycache__|\.venv|\.tox|\.next|\.turbo|\.gradle|\.(pytest|mypy|ruff)_cache|\.DS_Store)\/?$|\.(pyc|o|class|tsbuildinfo)$/;

/** Reads what the linked worktree around a folder holds. */
export async function inspectWorktree(machine: Machine, cwd: string): Promise<WorktreeReport> {
  const { top: folder, linked } = await repositoryAt(machine, cwd);
  const checkout = linked.find((each) => each.folder === folder);
  if (!checkout) throw new UserError(`${folder} is a repository's main checkout, not a worktree`);
  const { branch } = checkout;
  const list = async (...args: string[]): Promise<string[]> => {
    const { text, isCut } = await git(machine, folder, args);
    if (isCut) throw new UserError(`${folder} holds too many files to name; remove it with git`);
    return text.split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
  };

  const everything = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=none'];
  const [status, index, base, recorded] = await Promise.all([
    list('status', '--porcelain', '-z', '--no-renames', ...everything),
    list('ls-files', '-z', '-v', '--stage'),
    baseBranchOf(machine, folder),
    branch === null ? null : recordedBase(machine, folder, branch),
  ]);
  const named = (mark: RegExp): string[] =>
    status.filter((entry) => mark.test(entry)).map((entry) => entry.slice(3));
  const indexed = (mark: RegExp): string[] =>
    index.filter((entry) => mark.test(entry)).map((entry) => entry.slice(entry.indexOf('\t') + 1));
  const submodules = indexed(/^. 160000 /).length > 0 ? await list('submodule', 'status') : [];
  const elsewhere = branch === null ? ['--branches', '--tags', '--remotes'] : base ? [base] : null;
  const unmerged = elsewhere
    ? await list('log', '--format=%h %s', 'HEAD', '--not', ...elsewhere, '--')
    : [];

  const report = {
    environment: machine.id,
    folder,
    branch,
    base,
    // Git has been told not to look at an assume-unchanged file, so it may have changed.
    uncommitted: [...named(/^[^?!]/), ...indexed(/^[a-z]/)],
    untracked: named(/^\?\?/),
    ignored: named(/^!!/).filter((name) => !REBUILT.test(name)),
    submodules: submodules.flatMap((line) => /^[^-]\w+ (.*?)( \(.*\))?$/.exec(line)?.[1] ?? []),
    unmerged,
    deletesBranch: recorded !== null && base !== null && base !== branch && unmerged.length === 0,
  };
  const digest = createHash('sha256').update(JSON.stringify([folder, lossesOf(report)]));
  return { ...report, digest: digest.digest('hex') };
}
