import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. */
export const ROOT = join(fileURLToPath(import.meta.url), '..', '..', '..');

/**
 * @param {...string} parts
 * @returns {string}
 */
export function inRoot(...parts) {
  return join(ROOT, ...parts);
}

/**
 * @param {string} name
 * @returns {string} A place in the user's cache.
 */
export function inCache(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'muntin', name);
}
