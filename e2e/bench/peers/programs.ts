import { spawn } from 'node:child_process';
import { _electron, type Page } from '@playwright/test';
import { environmentOf, type Launch } from './peer';

type Place = Omit<Launch, 'look'>;
type Variables = Record<string, string>;

/** WebGL is off, since only the DOM renderer lets the page read what it shows. */
const ELECTRON_FLAGS = ['--disable-gpu', '--disable-3d-apis', '--force-color-profile=srgb'];

/** Gives its process id. */
export function startProgram(
  place: Place,
  program: string,
  args: string[],
  env: Variables,
): number {
  const child = spawn(program, args, {
    cwd: place.folder,
    env: { ...environmentOf(place), ...env },
    stdio: 'ignore',
  });
  child.on('error', (error) => console.error(error.message));
  if (child.pid === undefined) throw new Error(`${program} did not start.`);
  place.onEnd(() => child.kill('SIGKILL'));
  return child.pid;
}

export function startElectron(place: Place, args: string[], env: Variables): number {
  const { runtime, flags } = place.host;
  return startProgram(place, runtime, [...args, ...flags, ...ELECTRON_FLAGS], env);
}

export async function openElectron(place: Place, args: string[], env: Variables): Promise<Page> {
  const app = await _electron.launch({
    executablePath: place.host.runtime,
    args: [...args, ...place.host.flags, ...ELECTRON_FLAGS],
    cwd: place.folder,
    env: { ...environmentOf(place), ...env },
  });
  const child = app.process();
  place.onEnd(() => child.kill('SIGKILL'));
  return app.firstWindow();
}
