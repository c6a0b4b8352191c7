import { spawnSync } from 'node:child_process';
import { ScriptError } from './run.mjs';

/**
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {string} What it printed.
 */
export function micromamba(args, env = {}) {
  const result = spawnSync('micromamba', args, {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  if (result.status === 0) return result.stdout;
  throw new ScriptError(
    `micromamba ${args[0]} failed:\n${result.error?.message ?? (result.stderr || result.stdout)}`,
  );
}
