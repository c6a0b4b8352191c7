import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { prepareShell, ROWS } from '../screen';
import {
  launchElectron,
  SCROLLBACK,
  SHELL,
  type Host,
  type Look,
  type Peer,
  type Session,
} from './peer';

export const muntin: Peer = { name: 'Muntin', open };

/** The window, grid and font that Muntin opens with. */
export async function readLook(host: Host, home: string): Promise<Look> {
  const session = await open(host, home);
  try {
    const grid = await prepareShell(session.page);
    const style = await session.page.locator(ROWS).evaluate((rows) => {
      const { fontFamily, fontSize } = getComputedStyle(rows);
      return { fontFamily, fontSize: parseFloat(fontSize), width: innerWidth, height: innerHeight };
    });
    return { ...grid, ...style };
  } finally {
    await session.close();
  }
}

async function open(host: Host, home: string): Promise<Session> {
  const settings = { shell: { program: SHELL, args: [] }, scrollback: SCROLLBACK };
  writeFileSync(join(home, 'settings.json'), JSON.stringify(settings));
  const env = { MUNTIN_HOME: home };
  const close = async (): Promise<void> => {
    const cli = join(host.root, 'scripts', 'muntin.mjs');
    await promisify(execFile)(process.execPath, [cli, 'quit', '--all'], {
      env: { ...host.env, ...env },
    });
  };
  try {
    const app = await launchElectron(host, [host.root], env);
    return { page: await app.firstWindow(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
