import { UserError } from '../../shared/errors';
import type { Changes } from '../../shared/review/review';
import { git, type Machine } from '../git/git';
import { PATHS_FROM_INPUT } from './changes';

const literally = (paths: string[]): string => paths.map((path) => `:(literal)${path}`).join('\0');

/** Commits these of the uncommitted files as they are on disk, with the repository's hooks. */
export async function commit(
  machine: Machine,
  { root, files }: Changes,
  paths: string[],
  message: string,
): Promise<string> {
  const wanted = new Set(paths);
  const chosen = files.filter(({ path }) => wanted.delete(path));
  const [unknown] = wanted;
  if (unknown !== undefined) throw new UserError(`${unknown} has no uncommitted change`);
  const unmerged = await git(machine, root, ['ls-files', '-z', '--unmerged']);
  const conflict = /\t([^\0]*)/.exec(unmerged.text)?.[1];
  if (conflict) throw new UserError(`${conflict} has a conflict: resolve it and git add it first`);

  const others = await git(machine, root, ['ls-files', '-zo', '--exclude-standard']);
  const untracked = new Set(others.text.split('\0'));
  const fresh = chosen.map(({ path }) => path).filter((path) => untracked.has(path));
  if (fresh.length > 0) {
    const input = literally(fresh);
    await git(machine, root, ['add', '-N', ...PATHS_FROM_INPUT], { hooks: true, input });
  }
  // Git takes no list of files for a merge's commit.
  const isAll = chosen.length === files.length;
  const scope = isAll ? ['--all'] : ['--only', ...PATHS_FROM_INPUT];
  const names = chosen.flatMap(({ path, from }) => (from === undefined ? [path] : [path, from]));
  try {
    const input = isAll ? '' : literally(names);
    await git(machine, root, ['commit', `--message=${message}`, ...scope], { hooks: true, input });
  } catch (error) {
    if (fresh.length > 0) {
      const input = fresh.join('\0');
      await git(machine, root, ['rm', '-qf', '--cached', ...PATHS_FROM_INPUT], { input }).catch(
        () => {},
      );
    }
    throw error;
  }
  return (await git(machine, root, ['rev-parse', '--short', 'HEAD'])).text;
}
