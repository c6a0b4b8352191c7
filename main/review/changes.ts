import { createHash } from 'node:crypto';
import { counted } from '../../shared/counted';
import type { Against, ChangedFile, Changes } from '../../shared/review/review';
import { baseBranchOf, isCommit } from '../git/base-branch';
import { git, type GitOptions, type Machine } from '../git/git';
import { parseDiff } from './parse-diff';
import { withScratchIndex } from './scratch-index';

const MAX_PATCH_BYTES = 16 * 1024 * 1024;
const MAX_UNTRACKED = 2000;
/** A file's diff beyond either of these waits to be asked for. */
const LARGE = { lines: 3000, characters: 300_000 };

const DIFF = ['diff', '-z', '--raw', '--numstat', '--patch', '--find-renames', '--unified=3'];
const SUBMODULES = ['--submodule=short', '--ignore-submodules=dirty'];
const SETTINGS = [
  // Git takes a larger file for binary, and so does not compare its lines.
  'core.bigFileThreshold=4m',
  'core.splitIndex=false',
  'core.safecrlf=false',
  'diff.autoRefreshIndex=true',
  'diff.suppressBlankEmpty=false',
];
export const PATHS_FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];

export async function rootOf(machine: Machine, cwd: string): Promise<string> {
  return (await git(machine, cwd, ['rev-parse', '--show-toplevel'])).text;
}

async function startOf(
  machine: Machine,
  root: string,
  against: Against,
): Promise<{ tree: string; base: string | null }> {
  if (!(await isCommit(machine, root, 'HEAD'))) {
    const empty = await git(machine, root, ['hash-object', '-t', 'tree', '--stdin']);
    return { tree: empty.text, base: null };
  }
  const base = against === 'base' ? await baseBranchOf(machine, root) : null;
  if (base === null) return { tree: 'HEAD', base };
  const { text } = await git(machine, root, ['merge-base', '--end-of-options', base, 'HEAD'], {
    allow: [1],
  });
  return text === '' ? { tree: 'HEAD', base: null } : { tree: text, base };
}

/** Marks untracked files as to be added, so that the diff has them and finds renames among them. */
async function addUntracked(
  machine: Machine,
  root: string,
  options: GitOptions,
): Promise<{ untracked: Set<string>; notes: string[] }> {
  const listed = await git(machine, root, ['ls-files', '-zo', '--exclude-standard'], options);
  // As bytes, since a name need not be UTF-8.
  const names = listed.stdout.toString('latin1').split('\0').slice(0, -1);
  const decoded = (name: string): string => Buffer.from(name, 'latin1').toString();
  const files = names.filter((name) => !name.endsWith('/'));
  const shown = files.slice(0, MAX_UNTRACKED);
  const notes = names
    .filter((name) => name.endsWith('/'))
    .map((name) => `${decoded(name)} is a repository of its own, and is left out.`);
  if (files.length > shown.length) {
    const rest = counted(files.length - shown.length, 'more untracked file');
    notes.push(`Left out: ${rest}. Add what is generated to .gitignore.`);
  }
  if (shown.length > 0) {
    await git(machine, root, ['add', '--intent-to-add', ...PATHS_FROM_INPUT], {
      ...options,
      input: Buffer.from(shown.join('\0'), 'latin1'),
    });
  }
  return { untracked: new Set(shown.map(decoded)), notes };
}

function isLarge({ added, removed, hunks }: ChangedFile): boolean {
  return added + removed > LARGE.lines || hunks.length > LARGE.characters;
}

export interface Wanted {
  against: Against;
  /** The large files to show all the same. */
  expanded: string[] | 'all';
  signal?: AbortSignal | undefined;
}

async function readOnce(machine: Machine, cwd: string, wanted: Wanted): Promise<Changes> {
  const { against, expanded, signal } = wanted;
  const root = await rootOf(machine, cwd);
  const [{ tree, base }, index] = await Promise.all([
    startOf(machine, root, against),
    git(machine, root, ['rev-parse', '--path-format=absolute', '--git-path', 'index']),
  ]);
  return withScratchIndex(machine, index.text, async (copy) => {
    const options = { env: { GIT_INDEX_FILE: copy }, settings: SETTINGS, signal };
    const { untracked, notes } = await addUntracked(machine, root, options);
    const hash = createHash('sha256');
    const diff = async (...paths: string[]): Promise<ChangedFile[]> => {
      const args = [...DIFF, ...SUBMODULES, tree, '--', ...paths];
      const output = await git(machine, root, args, { ...options, maxBytes: MAX_PATCH_BYTES });
      hash.update(output.stdout);
      return parseDiff(output.stdout.toString(), output.isCut);
    };
    const files = await diff();
    for (const file of files) {
      if (file.change === 'added' && untracked.has(file.path)) file.change = 'untracked';
      if (expanded === 'all') continue;
      if (!expanded.includes(file.path)) {
        if (isLarge(file)) Object.assign(file, { withheld: 'large', hunks: '' });
      } else if (file.withheld === 'large') {
        const [alone] = await diff(file.path, file.from ?? file.path);
        Object.assign(file, { hunks: alone?.hunks ?? '', withheld: alone?.withheld && 'huge' });
      }
    }
    hash.update(JSON.stringify([root, base, notes, expanded, [...untracked]]));
    return { root, base, files, notes, digest: hash.digest('hex') };
  });
}

/** The changes in the working tree that holds a folder. */
export function readChanges(machine: Machine, cwd: string, wanted: Wanted): Promise<Changes> {
  // Git fails when a file goes between its listing and its reading.
  return readOnce(machine, cwd, wanted).catch((error: unknown) => {
    if (!/git (add|diff) failed/.test(String(error))) throw error;
    return readOnce(machine, cwd, wanted);
  });
}
