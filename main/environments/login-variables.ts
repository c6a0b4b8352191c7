import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { log } from '../platform/log';
import type { Variables } from './pane-variables';

/** Long enough for a heavy profile, and the most that a hung one can delay the first pane. */
const TIMEOUT_MS = 4000;

/** What a shell sets for itself, and each pane's shell will set again. */
const SHELLS_OWN = ['_', 'PWD', 'OLDPWD', 'SHLVL', 'PS1', 'PS2'];

/**
 * What the user's login shell exports, which an app started from a desktop has not inherited.
 * Gives `inherited` when the shell will not tell.
 */
export function readLoginVariables(shell: string, inherited: Variables): Promise<Variables> {
  if (process.platform === 'win32') return Promise.resolve(inherited);
  // Sets the variables apart from whatever the profile prints.
  const mark = randomUUID();
  const child = spawn(shell, ['-i', '-l', '-c', `echo ${mark}; /usr/bin/env -0; echo ${mark}`], {
    cwd: homedir(),
    env: inherited,
    stdio: ['ignore', 'pipe', 'ignore'],
    // An interactive shell would take the terminal that the app was started from.
    detached: true,
  });
  return new Promise((resolve) => {
    let output = '';
    let settled = false;
    const finish = (variables: Variables | null): void => {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      if (!variables) log(`${shell} did not give its login environment`);
      resolve(variables ?? inherited);
    };
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish(null);
    }, TIMEOUT_MS);
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const [, block, after] = output.split(`${mark}\n`);
      if (block && after !== undefined) finish(parseVariables(block));
    });
    child.on('error', () => finish(null)).on('close', () => finish(null));
  });
}

function parseVariables(block: string): Variables {
  const pairs = block.split('\0').flatMap((entry) => {
    const at = entry.indexOf('=');
    return at > 0 ? [[entry.slice(0, at), entry.slice(at + 1)] as const] : [];
  });
  return Object.fromEntries(pairs.filter(([name]) => !SHELLS_OWN.includes(name)));
}
