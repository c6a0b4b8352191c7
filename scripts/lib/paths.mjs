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
