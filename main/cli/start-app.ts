import { spawn } from 'node:child_process';
import { chmodSync, closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import { UserError } from '../../shared/errors';
import { waitForApp } from '../control/client';
import { undoOverrides } from '../environments/overrides';
import { appExecutable } from '../install/lasting-copy';
import { createFolders, type Paths } from '../platform/paths';

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Starts the app with no window, and connects to it. */
export async function startApp(paths: Paths): Promise<Socket> {
  if (!hasDisplay()) return launch(paths, true);
  // DISPLAY often outlives its server, in a pane or after an SSH login.
  return launch(paths, false).catch(() => launch(paths, true));
}

async function launch(paths: Paths, headless: boolean): Promise<Socket> {
  const executable = process.versions.electron
    ? appExecutable(process.execPath)
    : process.env.MUNTIN_RUNTIME;
  if (!executable) throw new UserError('Electron is not installed; run "npm run setup"');
  const args = [
    // A packaged app finds itself, and ignores this.
    path.join(__dirname, '..', '..'),
    '--no-window',
    ...(headless ? ['--ozone-platform=headless'] : []),
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];

  createFolders(paths);
  const errorsFile = path.join(paths.logs, 'start.log');
  if (existsSync(errorsFile)) chmodSync(errorsFile, 0o600);
  const errors = openSync(errorsFile, 'w', 0o600);
  // What settings or --env gave the caller's pane must not reach every later pane.
  const env = undoOverrides(process.env);
  const child = spawn(executable, args, {
    cwd: [env.HOME, homedir()].find((folder) => folder && existsSync(folder)),
    // With a pane's identity, the app would pass for one of that pane's processes.
    env: {
      ...env,
      ...paths.variables,
      ELECTRON_RUN_AS_NODE: undefined,
      MUNTIN_PANE: undefined,
    },
    detached: true,
    stdio: ['ignore', 'ignore', errors],
  });
  closeSync(errors);
  child.unref();

  const failed = new AbortController();
  child.on('error', (error) => failed.abort(error));
  child.on('exit', (code, signal) => {
    // A clean exit means that another launch won, and that app will answer.
    if (code === 0) return;
    const cause = causeIn(readFileSync(errorsFile, 'utf8')) ?? `it ended with ${code ?? signal}`;
    failed.abort(new UserError(`the app cannot start: ${cause}`));
  });
  return waitForApp(paths, failed.signal);
}

function causeIn(stderr: string): string | undefined {
  return /^muntin: (.*)/m.exec(stderr)?.[1] ?? stderr.trim().split('\n').findLast(Boolean);
}
