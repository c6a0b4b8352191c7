import { readFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { inRoot } from './paths.mjs';

export const KEY_DOCS = inRoot('docs', 'keys.md');

const MARK = '<!-- `npm run key-docs` writes the rest of this page from the command table. -->';

/**
 * The page as it should be, with `tables` after its mark.
 * @param {string} tables
 * @returns {Promise<string>}
 */
export async function keyDocs(tables) {
  const [prose] = readFileSync(KEY_DOCS, 'utf8').split(MARK);
  const options = { ...(await resolveConfig(KEY_DOCS)), filepath: KEY_DOCS };
  return format(`${prose}${MARK}\n\n${tables}\n`, options);
}
