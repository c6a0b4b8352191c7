import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { codeOf } from '../../shared/errors';

/** `sun_path` holds 104 bytes on macOS and 108 on Linux, and a longer path is cut silently. */
const MAX_SOCKET_PATH_BYTES = 100;

/** Lends a name for the socket that is short enough to bind or connect to. */
export async function withShortPath<T>(
  socket: string,
  use: (name: string) => Promise<T>,
): Promise<T> {
  if (process.platform === 'win32' || Buffer.byteLength(socket) <= MAX_SOCKET_PATH_BYTES) {
    return use(socket);
  }
  const folder = mkdtempSync('/tmp/muntin-');
  try {
    symlinkSync(path.dirname(socket), path.join(folder, 'run'));
    return await use(path.join(folder, 'run', path.basename(socket)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Null when nothing listens there. Any other failure, such as a sandbox's refusal, throws. */
export function connectSocket(socket: string): Promise<net.Socket | null> {
  return withShortPath(
    socket,
    (name) =>
      new Promise((resolve, reject) => {
        const connection = net.connect(name, () => resolve(connection));
        connection.on('error', (error) => {
          const code = codeOf(error);
          if (code === 'ENOENT' || code === 'ECONNREFUSED') resolve(null);
          else reject(error);
        });
      }),
  );
}
