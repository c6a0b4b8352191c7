import { spawn } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { constants as os } from 'node:os';
import { delimiter, join } from 'node:path';
import { ROOT } from './paths.mjs';

/** A failure whose message says all there is to say, so it is printed with no stack. */
export class ScriptError extends Error {}

/** @type {NodeJS.Signals[]} */
const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a script's body, and exits with the status it returns.
 * @param {() => Promise<number | void>} body
 * @returns {Promise<void>}
 */
export async function main(body) {
  try {
    process.exitCode = (await body()) ?? 0;
  } catch (error) {
    console.error(error instanceof ScriptError || isUsageError(error) ? error.message : error);
    process.exitCode = 1;
  }
}

/**
 * @param {unknown} error
 * @returns {error is Error}
 */
function isUsageError(error) {
  return (
    error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS')
  );
}

/**
 * Runs a program in the foreground. A signal sent to this script goes to the program, and then
 * ends the script too, so that Ctrl+C never merely skips to the next step.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>} Its exit status, 128+n for a signal.
 */
export function run(program, args, options = {}) {
  return supervise(spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options })).then(
    ({ status, interrupted }) => (interrupted ? process.exit(status || 1) : status),
  );
}

/**
 * Passes this script's signals on to a child until it exits.
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<{ status: number, interrupted: boolean }>}
 */
export async function supervise(child) {
  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    interrupted = true;
    child.kill(signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  try {
    return await new Promise((resolve, reject) => {
      child.once('error', (error) => {
        reject(new ScriptError(`Could not run ${child.spawnfile}: ${error.message}`));
      });
      child.once('exit', (code, signal) => {
        resolve({ status: signal ? 128 + os.signals[signal] : (code ?? 1), interrupted });
      });
    });
  } finally {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  }
}

/**
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  return findOnPath(program) !== undefined;
}

/**
 * @param {string} program
 * @returns {string | undefined}
 */
export function findOnPath(program) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders
    .map((folder) => join(folder, program))
    .find((file) => {
      try {
        accessSync(file, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** @returns {boolean} */
export function isRoot() {
  return process.getuid?.() === 0;
}
