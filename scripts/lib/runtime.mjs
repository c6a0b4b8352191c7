import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRoot, ROOT } from './paths.mjs';

/** Kept in the checkout, so that a cached runtime is still found under another HOME. */
const RECORD = inRoot('node_modules', '.muntin-runtime');

/**
 * The Electron executable, or null before set-up. Never downloads.
 * @returns {string | null}
 */
export function findRuntime() {
  if (process.env.MUNTIN_RUNTIME) return process.env.MUNTIN_RUNTIME;
  const recorded = readPath(RECORD);
  return downloadedIn(ROOT) ?? (recorded && existsSync(recorded) ? recorded : null);
}

/**
 * @param {string} project A folder whose node_modules may hold Electron's npm package.
 * @returns {string | null} The executable which that package has downloaded.
 */
export function downloadedIn(project) {
  const folder = join(project, 'node_modules', 'electron');
  const name = readPath(join(folder, 'path.txt'));
  const executable = name && join(folder, 'dist', name);
  return executable && existsSync(executable) ? executable : null;
}

/**
 * @param {string} executable
 * @returns {void}
 */
export function recordRuntime(executable) {
  const draft = `${RECORD}.${process.pid}`;
  writeFileSync(draft, executable);
  renameSync(draft, RECORD);
}

/**
 * @param {string} file
 * @returns {string | null}
 */
function readPath(file) {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : null;
}
