import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { inRoot } from './paths.mjs';

/** Kept in the checkout, so that a cached runtime is still found under another HOME. */
const RECORD = inRoot('node_modules', '.muntin-runtime');

/**
 * The Electron executable, or null before set-up. Never downloads.
 * @returns {string | null}
 */
export function findRuntime() {
  if (process.env.MUNTIN_RUNTIME) return process.env.MUNTIN_RUNTIME;
  const downloaded = readPath(inRoot('node_modules', 'electron', 'path.txt'));
  const candidates = [
    downloaded && inRoot('node_modules', 'electron', 'dist', downloaded),
    readPath(RECORD),
  ];
  return candidates.find((path) => path && existsSync(path)) ?? null;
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
