import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The absolute path that a shell with these variables would run for `name`, or null. */
export function findProgram(name: string, env: Record<string, string>, cwd: string): string | null {
  const isPath = name.includes('/') || name.includes(path.sep);
  const folders = isPath ? [cwd] : (env.PATH ?? env.Path ?? '').split(path.delimiter);
  const endings = process.platform === 'win32' ? ['', '.exe', '.com'] : [''];
  return (
    folders
      .filter((folder) => folder !== '')
      .flatMap((folder) => endings.map((ending) => path.resolve(cwd, folder, name + ending)))
      .find(isExecutable) ?? null
  );
}
