import { chmodSync, closeSync, openSync, rmSync } from 'node:fs';
import net from 'node:net';
import { codeOf } from '../../shared/errors';
import { tryLock } from './libc';
import { log } from './log';
import { withShortPath } from './socket-client';

/**
 * Listens on a socket for the user alone, or gives null when another process owns it. A lock that
 * dies with its holder decides, so neither a stale socket nor two launches at once can mislead.
 */
export async function listenExclusively(
  socket: string,
  onConnection: (connection: net.Socket) => void,
): Promise<net.Server | null> {
  if (process.platform === 'win32') return listenOnPipe(socket, onConnection);

  // The lock file is never removed: two processes could then lock two files of one name.
  const lock = openSync(`${socket}.lock`, 'a', 0o600);
  let server: net.Server | null = null;
  try {
    if (!tryLock(lock)) {
      closeSync(lock);
      return null;
    }
    rmSync(socket, { force: true });
    server = await withShortPath(socket, (name) => listen(name, onConnection));
    chmodSync(socket, 0o600);
    return server.once('close', () => closeSync(lock));
  } catch (error) {
    server?.close();
    closeSync(lock);
    throw error;
  }
}

/** A named pipe has one first instance, and vanishes with it. */
async function listenOnPipe(
  pipe: string,
  onConnection: (connection: net.Socket) => void,
): Promise<net.Server | null> {
  try {
    return await listen(pipe, onConnection);
  } catch (error) {
    if (codeOf(error) === 'EADDRINUSE') return null;
    throw error;
  }
}

function listen(name: string, onConnection: (connection: net.Socket) => void): Promise<net.Server> {
  return new Promise((resolve, reject) => {
    const server = net.createServer(onConnection).once('error', reject);
    server.listen(name, () => {
      server.on('error', (error) => log('A connection could not be accepted', error));
      resolve(server);
    });
  });
}
