import type { WebSocket } from 'ws';
import { causeIn } from '../../../shared/environments/cause';
import { messageOf } from '../../../shared/errors';
import type { Launch } from '../api';
import { checkLaunch, type Child } from '../process/child';
import { spawnPiped } from '../process/piped';

const MAX_BACKLOG_BYTES = 1024 * 1024;
/** All that a close frame holds. */
const MAX_REASON_BYTES = 123;
const SERVER_ERROR = 1011;
const OPENING_BRACE = 0x7b;

/**
 * Joins a connection to a process of its own, a JSON message to a line. Either one's end ends the
 * other, and this settles once the process has gone.
 */
export async function link(socket: WebSocket, launch: Launch): Promise<void> {
  socket.on('error', () => socket.terminate());
  const closed = new Promise<null>((resolve) => socket.once('close', () => resolve(null)));
  const hangUp = (reason: string): void => socket.close(SERVER_ERROR, fitted(reason));
  let child: Child;
  socket.pause();
  try {
    checkLaunch(launch);
    child = await spawnPiped(launch, (line) => forward(line, socket));
  } catch (error) {
    return hangUp(messageOf(error));
  } finally {
    socket.resume();
  }
  socket.on('message', (message: Buffer) => {
    try {
      // In JSON a newline can only be spacing.
      child.write(Buffer.from(`${message.toString().replaceAll('\n', ' ')}\n`));
    } catch (error) {
      hangUp(messageOf(error));
    }
  });
  const end = await Promise.race([child.ended, closed]);
  if (end) hangUp(causeIn(end.stderr.trim().split(/\r?\n/)) || `it ended with code ${end.code}`);
  await child.stop();
}

function forward(line: Buffer, socket: WebSocket): Promise<void> | undefined {
  // Anything else is a greeting from a login script.
  if (line[0] !== OPENING_BRACE) return undefined;
  const sent = new Promise<void>((done) => socket.send(line, { binary: false }, () => done()));
  return socket.bufferedAmount > MAX_BACKLOG_BYTES ? sent : undefined;
}

function fitted(reason: string): string {
  const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(MAX_REASON_BYTES));
  return reason.slice(0, read);
}
