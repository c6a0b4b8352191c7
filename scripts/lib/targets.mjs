import { ScriptError } from './run.mjs';

/** @type {Partial<Record<NodeJS.Platform, { flag: string, targets: string[] }>>} */
const PLATFORMS = {
  linux: { flag: '--linux', targets: ['tar.gz', 'AppImage', 'deb'] },
  darwin: { flag: '--mac', targets: ['dmg'] },
  win32: { flag: '--win', targets: ['nsis'] },
};

/**
 * The unpacked app, `dir`, always comes first: it needs no download.
 * @param {NodeJS.Platform} platform
 * @param {string[]} asked All of the platform's targets when empty.
 * @returns {{ flag: string, targets: string[] }}
 */
export function chooseTargets(platform, asked) {
  const known = PLATFORMS[platform];
  if (!known) throw new ScriptError(`There are no packages for ${platform}.`);
  const all = ['dir', ...known.targets];
  const unknown = asked.find((target) => !all.includes(target));
  if (unknown !== undefined) {
    throw new ScriptError(`"${unknown}" cannot be built here. Choose from ${all.join(', ')}.`);
  }
  return { flag: known.flag, targets: asked.length > 0 ? [...new Set(['dir', ...asked])] : all };
}

const NO_NETWORK =
  /\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ETIMEDOUT|E(NET|HOST)UNREACH|RequestError|fetch failed)\b|Response code [45]\d\d/;

/**
 * @param {string} output What a failed electron-builder printed.
 * @returns {string | null} Why it could not download a tool, or null for any other failure.
 */
export function downloadFailure(output) {
  // A download that was retried may have succeeded, so only the final error counts.
  const mark = output.lastIndexOf('⨯');
  return NO_NETWORK.exec(output.slice(Math.max(mark, 0)))?.[0] ?? null;
}
