import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { inRoot } from './paths.mjs';
import { run, ScriptError } from './run.mjs';

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

/**
 * Makes node_modules match the lockfile.
 * @returns {Promise<void>}
 */
export async function ensureDependencies() {
  const wanted = readPackages(inRoot('package-lock.json'));
  const installed = readPackages(inRoot('node_modules', '.package-lock.json'));
  if (!satisfies(installed, wanted)) {
    console.log('Installing dependencies');
    // Every native module ships prebuilt, so no install script is needed.
    // Under `npm install -g GIT_URL`, npm would take this install to be global too.
    const args = ['ci', '--global=false', '--ignore-scripts', '--include=dev', '--loglevel=error'];
    const status = await run('npm', args, { shell: process.platform === 'win32' });
    if (status !== 0) throw new ScriptError('npm ci failed.');
  }
  allowSpawnHelper();
}

/** @returns {void} */
export function allowSpawnHelper() {
  if (process.platform === 'darwin') {
    // node-pty's tarball drops the executable bit, and no PTY starts without it.
    const prebuilds = inRoot('node_modules', 'node-pty', 'prebuilds');
    for (const arch of ['arm64', 'x64']) {
      const helper = `${prebuilds}/darwin-${arch}/spawn-helper`;
      if (!(statSync(helper).mode & 0o001)) chmodSync(helper, 0o755);
    }
  }
}

/**
 * Optional packages are mostly other platforms' binaries, so they may be absent.
 * @param {Packages} installed
 * @param {Packages} wanted
 * @returns {boolean}
 */
export function satisfies(installed, wanted) {
  return Object.entries(wanted).every(([path, { version, optional }]) => {
    if (path === '') return true;
    const found = installed[path];
    return found ? found.version === version : optional === true;
  });
}

/**
 * @param {string} lockfile
 * @returns {Packages}
 */
function readPackages(lockfile) {
  if (!existsSync(lockfile)) return {};
  /** @type {{ packages: Packages }} */
  const lock = JSON.parse(readFileSync(lockfile, 'utf8'));
  return lock.packages;
}
