import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { inRoot, ROOT } from './paths.mjs';

/**
 * @typedef {{ name: string, version: string, license?: string,
 *   author?: string | { name?: string }, dependencies?: Record<string, string> }} Manifest
 */

export const NOTICES = 'out/THIRD-PARTY-NOTICES.txt';

const PREFACE = `Third-party notices

Muntin is under the MIT licence, and includes the packages below under their own terms.
Electron and Chromium come with theirs: LICENSE.electron.txt (or LICENSE) and
LICENSES.chromium.html, beside the runtime. SQLite is in the public domain.`;

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+(?=\/)/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice|ofl)/i;

/**
 * The files that went into a bundle, fonts among them.
 * @param {Awaited<ReturnType<typeof import('vite').build>>} result
 * @param {string} [root] The bundle's root folder.
 * @returns {string[]}
 */
export function sourcesOf(result, root = ROOT) {
  return [result]
    .flat()
    .flatMap((each) => ('output' in each ? each.output : []))
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames))
    .filter((id) => !id.startsWith('\0'))
    .map((id) => resolve(root, id));
}

/**
 * The licence of each package that is bundled, or that is shipped beside the bundles.
 * @param {string[]} sources
 * @returns {string}
 */
export function notices(sources) {
  const bundled = sources.flatMap(
    (file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/'))?.[0] ?? [],
  );
  const shipped = Object.keys(manifestOf(ROOT).dependencies ?? {});
  const folders = new Set([...bundled, ...shipped.map((name) => inRoot('node_modules', name))]);
  const sections = new Set([...folders].map(noticeOf));
  return `${[PREFACE, ...[...sections].sort()].join(`\n\n${'-'.repeat(80)}\n`)}\n`;
}

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license, author } = manifestOf(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0) {
    const holder = (typeof author === 'string' ? author : author?.name) ?? 'its authors';
    texts.push(`By ${holder}. The package names this licence, and carries no text of it.`);
  }
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

/**
 * @param {string} folder
 * @returns {Manifest}
 */
function manifestOf(folder) {
  /** @type {Manifest} */
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return manifest;
}
