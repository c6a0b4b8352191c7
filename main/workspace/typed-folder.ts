import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../shared/errors';

/** Enough to fill the list many times over. */
const MAX_COMPLETIONS = 100;

/** What a typed path is measured from. */
export interface Origin {
  home: string;
  folder: string;
}

export function absolute(typed: string, { home, folder }: Origin): string {
  return path.resolve(folder, /^~($|[\\/])/.test(typed) ? home + typed.slice(1) : typed);
}

async function isFolder(file: string): Promise<boolean> {
  return (await stat(file).catch(() => null))?.isDirectory() ?? false;
}

export async function resolveFolder(typed: string, origin: Origin): Promise<string> {
  const folder = absolute(typed, origin);
  if (!(await isFolder(folder))) throw new UserError(`no such folder: ${folder}`);
  return folder;
}

/** As a shell completes: hidden folders only after a dot. */
export async function completeFolder(typed: string, origin: Origin): Promise<string[]> {
  const stem = typed === '~' ? '' : (/[^\\/]*$/.exec(typed)?.[0] ?? '');
  const parent = absolute(typed.slice(0, typed.length - stem.length), origin);
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  const candidates = entries
    .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
    .map(({ name }) => name)
    .filter((name) => name.toLowerCase().startsWith(stem.toLowerCase()))
    .filter((name) => stem !== '' || !name.startsWith('.'))
    .toSorted()
    .slice(0, MAX_COMPLETIONS)
    .map((name) => path.join(parent, name));
  return onlyFolders(candidates);
}

export async function onlyFolders(files: string[]): Promise<string[]> {
  const found = await Promise.all(files.map(isFolder));
  return files.filter((_, index) => found[index]);
}
