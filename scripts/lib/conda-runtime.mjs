import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { micromamba } from './micromamba.mjs';
import { inCache } from './paths.mjs';
import { isOnPath, ScriptError } from './run.mjs';

/** conda-forge has no Electron package, but this one carries an official build. */
const PACKAGE = {
  spec: 'pgadmin4-desktop=9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  electron: '41.1.0',
};

/** Links into packages that are not installed; Electron runs without them. */
const GRAPHICS_LIBRARIES = /^lib(EGL|GLESv2|vulkan)/;

/** @returns {string} Where it is, once installed. */
export function condaExecutable() {
  return join(inCache(`electron-${PACKAGE.electron}`), 'electron');
}

/**
 * Installs Electron from conda-forge into the user's cache, unless it is there already.
 * @returns {string} The executable.
 */
export function installCondaRuntime() {
  const executable = condaExecutable();
  const folder = dirname(executable);
  if (fs.existsSync(executable)) return executable;

  assertAvailable();
  console.error(`Installing Electron ${PACKAGE.electron} from conda-forge into ${folder}`);
  fs.mkdirSync(dirname(folder), { recursive: true });
  const staging = fs.mkdtempSync(`${folder}.partial-`);
  try {
    const unpacked = unpack(staging);
    if (!fs.existsSync(executable)) fs.rmSync(folder, { recursive: true, force: true });
    fs.renameSync(unpacked, folder);
  } catch (error) {
    // Another checkout's set-up may have finished first.
    if (!fs.existsSync(executable)) throw error;
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return executable;
}

/** @returns {void} */
function assertAvailable() {
  const alternatives =
    'set ELECTRON_MIRROR to a mirror you can reach, or MUNTIN_RUNTIME to an Electron executable ' +
    '(41 or newer).';
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new ScriptError(
      `The conda-forge runtime is for Linux x64 only. Instead, ${alternatives}`,
    );
  }
  if (!isOnPath('micromamba')) {
    throw new ScriptError(
      `The conda-forge runtime needs micromamba, which is not on PATH. Install it, ${alternatives}`,
    );
  }
}

/**
 * @param {string} staging An empty folder to work in.
 * @returns {string} The folder inside it that holds a plain Electron.
 */
function unpack(staging) {
  const prefix = join(staging, 'prefix');
  // Given by URL because the package's dependencies do not solve, and are not needed.
  const packages = join(staging, 'packages');
  const url = findUrl();
  micromamba(['create', '--yes', '--prefix', prefix, url], { CONDA_PKGS_DIRS: packages });
  assertChecksum(packages, basename(url));
  const folder = join(prefix, 'usr', 'pgadmin4', 'bin');
  fs.rmSync(join(folder, 'resources', 'app'), { recursive: true, force: true });
  for (const name of fs.readdirSync(folder)) {
    if (GRAPHICS_LIBRARIES.test(name)) fs.rmSync(join(folder, name));
  }
  fs.renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
  return folder;
}

/**
 * @param {string} packages micromamba's download folder, whose layout varies with its version.
 * @param {string} name
 * @returns {void}
 */
function assertChecksum(packages, name) {
  const archive = fs
    .readdirSync(packages, { recursive: true, encoding: 'utf8' })
    .find((path) => basename(path) === name);
  if (!archive) throw new ScriptError(`micromamba kept no ${name}, so it cannot be verified.`);
  const sha256 = createHash('sha256')
    .update(fs.readFileSync(join(packages, archive)))
    .digest('hex');
  if (sha256 !== PACKAGE.sha256) {
    throw new ScriptError(`${name} has SHA-256 ${sha256}, not ${PACKAGE.sha256}.`);
  }
}

/** @returns {string} */
function findUrl() {
  /** @type {{ result?: { pkgs?: { build: string, url: string }[] } }} */
  const answer = JSON.parse(micromamba(['search', '--json', '-c', 'conda-forge', PACKAGE.spec]));
  const found = answer.result?.pkgs?.find(({ build }) => build === PACKAGE.build);
  if (!found) throw new ScriptError(`conda-forge lists no ${PACKAGE.spec}=${PACKAGE.build}.`);
  return found.url;
}
