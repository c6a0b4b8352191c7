import { readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';

/** HEAD and a worktree's .git are one short line each. */
const MAX_FILE_BYTES = 4096;
const SHORT_HASH_LENGTH = 7;

export interface GitHead {
  /** The folder that holds HEAD. */
  gitFolder: string;
  /** A branch's name, or a detached commit's short hash. */
  branch: string | null;
}

/** Runs no git: a repository's configuration could make that run anything. */
export async function readGitHead(cwd: string): Promise<GitHead | null> {
  let folder = await realpath(cwd).catch(() => null);
  while (folder !== null) {
    const dotGit = path.join(folder, '.git');
    // In a worktree or a submodule it is a file that names the real folder.
    const named = /^gitdir: (.+)/.exec((await readSmall(dotGit)) ?? '')?.[1];
    const gitFolder = named === undefined ? dotGit : path.resolve(folder, named);
    const head = await readSmall(path.join(gitFolder, 'HEAD'));
    if (head !== null) return { gitFolder, branch: branchOf(head) };
    folder = path.dirname(folder) === folder ? null : path.dirname(folder);
  }
  return null;
}

export function branchOf(head: string): string | null {
  if (/^[\da-f]{40,64}$/.test(head)) return head.slice(0, SHORT_HASH_LENGTH);
  const name = /^ref: refs\/(?:heads\/)?(.+)$/.exec(head)?.[1];
  // A repository in the reftable format keeps only this placeholder here.
  return name === undefined || name === '.invalid' ? null : name;
}

async function readSmall(file: string): Promise<string | null> {
  try {
    const found = await stat(file);
    // Reading a named pipe would never return.
    if (!found.isFile() || found.size > MAX_FILE_BYTES) return null;
    return (await readFile(file, 'utf8')).trim();
  } catch {
    return null;
  }
}
