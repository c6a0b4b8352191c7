import { UserError } from '../../shared/errors';
import { describeLosses, lossesOf, type WorktreeReport } from '../../shared/worktrees/report';
import { git, type Machine } from '../git/git';
import { inspectWorktree } from './inspect';
import { inTurn, repositoryAt } from './repository';

/** `discard` is the digest of the report that the user agreed to. */
export function requireConsent(report: WorktreeReport, discard: string | undefined): void {
  const losses = lossesOf(report);
  if (losses.length === 0 || discard === report.digest) return;
  const why = discard === undefined ? 'holds work that would be lost' : 'has changed meanwhile';
  throw new UserError(`${report.folder} is kept, as it ${why}. ${describeLosses(losses)}`);
}

/** Gives what the worktree held. A branch with commits of its own is always kept. */
export async function removeWorktree(
  machine: Machine,
  cwd: string,
  discard?: string,
): Promise<WorktreeReport> {
  const repository = await repositoryAt(machine, cwd);
  return inTurn(machine, repository, async () => {
    const report = await inspectWorktree(machine, cwd);
    requireConsent(report, discard);
    const force = lossesOf(report).length > 0 ? ['--force'] : [];
    await git(machine, repository.main, ['worktree', 'remove', ...force, '--', report.folder]);
    if (report.deletesBranch && report.branch !== null) {
      await git(machine, repository.main, ['branch', '-D', '--', report.branch]);
    }
    return report;
  });
}
