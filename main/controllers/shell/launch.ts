import { statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { UserError } from '../../../shared/errors';
import type { Settings } from '../../../shared/settings/schema';
import type { Pane } from '../../../shared/workspace/pane';
import type { Launch } from '../../keeper/api';
import { findProgram } from '../../platform/find-program';

export function loginShell(env: Record<string, string | undefined>): string {
  if (process.platform === 'win32') return 'powershell.exe';
  return env.SHELL || userInfo().shell || '/bin/sh';
}

/** The argv that has the user's shell run one line. PowerShell takes `-c` too. */
export function throughShell(line: string, env: Record<string, string | undefined>): string[] {
  return [loginShell(env), '-c', line];
}

/** What a terminal pane runs. A missing folder or program is an error, never a fallback. */
export function terminalLaunch(
  pane: Pane,
  cwd: string,
  settings: Settings,
  env: Record<string, string>,
): Launch {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`no such folder: ${cwd}`);
  }
  // macOS users expect each terminal to read their profile.
  const usualArgs = process.platform === 'darwin' && !settings.shell.program ? ['-l'] : [];
  const shell = [settings.shell.program ?? loginShell(env), ...(settings.shell.args ?? usualArgs)];
  const [name = '', ...args] = pane.kind === 'shell' ? [...shell, ...pane.argv] : pane.argv;
  const program = findProgram(name, env, cwd);
  if (!program) throw new UserError(`no such program, or it is not executable: ${name}`);
  return { program, args, cwd, env };
}
