import { spawn, spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { hasDisplay } from './display.mjs';
import { inRoot, ROOT } from './paths.mjs';
import { isRoot, ScriptError, supervise } from './run.mjs';

const SETUID = 0o4000;

/** Chromium logs a missing D-Bus or GPU as errors, though the app needs neither. */
const FATAL_LOGS_ONLY = '--log-level=3';

/** What `npm run` and editors built on Electron add, which would reach every pane. */
const LAUNCHER_VARIABLE = /^(npm_.*|INIT_CWD|NODE|COLOR|ELECTRON_RUN_AS_NODE)$/;
/** What npm sets whether or not the user had. */
const OVERWRITTEN = ['EDITOR', 'COLOR', 'NODE', 'NODE_OPTIONS'];
const NPMS_EDITOR = /^(vi|.*\\notepad\.exe)$/i;
const LAUNCHER_FOLDER = /[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/;

/**
 * Starts the built app from this checkout. This script's signals are passed on to it.
 * With no display it runs with no window, and says how to drive it.
 * @param {string} runtime The Electron executable, as `setup` returns it.
 * @param {{ args?: string[], env?: NodeJS.ProcessEnv }} [options] `env` adds to the user's.
 * @returns {{ child: import('node:child_process').ChildProcess, exited: Promise<number> }}
 */
export function launchApp(runtime, { args = [], env = {} } = {}) {
  const fullEnv = { ...userEnvironment(), ...env };
  const flags = [...sandboxFlags(runtime), FATAL_LOGS_ONLY];
  if (!hasDisplay()) {
    flags.push('--ozone-platform=headless', '--no-window');
    console.log(noDisplayNotice(env.MUNTIN_HOME ?? process.env.MUNTIN_HOME));
  }
  const child = spawn(runtime, [ROOT, ...flags, ...args], { stdio: 'inherit', env: fullEnv });
  return { child, exited: supervise(child).then(({ status }) => status) };
}

/**
 * The environment as it was before `npm run`.
 * @param {NodeJS.ProcessEnv} [env]
 * @param {Record<string, string> | null} [beforeNpm] What npm was started with, if that is known.
 * @returns {Record<string, string>}
 */
export function userEnvironment(env = process.env, beforeNpm = variablesBeforeNpm(process.ppid)) {
  /** @type {Record<string, string>} */
  const result = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || LAUNCHER_VARIABLE.test(name)) continue;
    const isNpmPath = name.toUpperCase() === 'PATH' && env.npm_lifecycle_event;
    result[name] = isNpmPath ? withoutNpmFolders(value) : value;
  }
  if (!env.npm_lifecycle_event) return result;
  if (!beforeNpm) {
    // If that is the user's too, their profile sets it again.
    if (NPMS_EDITOR.test(result.EDITOR ?? '')) delete result.EDITOR;
    return result;
  }
  for (const name of OVERWRITTEN) {
    const own = beforeNpm[name];
    if (own === undefined) delete result[name];
    else result[name] = own;
  }
  return result;
}

/**
 * The variables that the nearest process, from this one up, was started with outside npm.
 * @param {number} pid
 * @returns {Record<string, string> | null} Null but on Linux.
 */
function variablesBeforeNpm(pid) {
  try {
    const entries = readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0');
    const variables = Object.fromEntries(
      entries.map((entry) => {
        const [name = '', value = ''] = entry.split(/=(.*)/s);
        return [name, value];
      }),
    );
    if (!variables.npm_lifecycle_event) return variables;
    const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'latin1'))?.[1];
    return variablesBeforeNpm(Number(parent));
  } catch {
    return null;
  }
}

/**
 * Chromium refuses to sandbox root. For anyone else the sandbox stays on.
 * @param {string} runtime
 * @returns {string[]}
 */
export function sandboxFlags(runtime) {
  if (process.platform !== 'linux') return [];
  if (isRoot()) return ['--no-sandbox'];

  const helper = join(dirname(runtime), 'chrome-sandbox');
  const stat = statSync(helper, { throwIfNoEntry: false });
  if (!stat || (stat.uid === 0 && stat.mode & SETUID)) return [];
  const probe = spawnSync('unshare', ['--user', '--map-root-user', 'true']);
  if (probe.error || probe.status === 0) return [];
  throw new ScriptError(
    "This system does not allow user namespaces, so Electron's sandbox needs its setuid helper:\n\n" +
      `  sudo chown root ${quote(helper)} && sudo chmod 4755 ${quote(helper)}\n`,
  );
}

/**
 * @param {string} path
 * @returns {string}
 */
function withoutNpmFolders(path) {
  return path
    .split(delimiter)
    .filter((folder) => !LAUNCHER_FOLDER.test(folder))
    .join(delimiter);
}

/**
 * @param {string | undefined} home
 * @returns {string}
 */
function noDisplayNotice(home) {
  const commands = [
    ...(home ? [`export MUNTIN_HOME=${quote(home)}`] : []),
    `muntin() { ${quote(inRoot('scripts', 'muntin.mjs'))} "$@"; }`,
    'muntin new --name work',
    "muntin send work 'echo hello' --enter",
    'muntin read work',
    'muntin ls',
    'muntin quit --all',
  ];
  return [
    'There is no display, so Muntin runs with no window. Drive it from another terminal:',
    '',
    ...commands.map((command) => `  ${command}`),
    '',
  ].join('\n');
}

/**
 * @param {string} word
 * @returns {string} The word as a POSIX shell must be given it.
 */
function quote(word) {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
