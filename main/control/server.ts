import type { Socket } from 'node:net';
import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import type { Caller } from '../commands/context';
import type { Outcome } from '../commands/dispatch';
import { encodeMessage, readMessage } from './protocol';

const requestSchema = z.object({
  command: z.string(),
  args: z.unknown(),
  pane: z.string().optional(),
});

/** Answers the one request of a connection from the CLI. */
export function serveControl(
  connection: Socket,
  run: (caller: Caller, id: string, args: unknown) => Promise<Outcome>,
): void {
  const gone = new AbortController();
  connection.on('error', () => connection.destroy()).on('close', () => gone.abort());
  void readMessage(connection)
    .then((message) => {
      const { command, args, pane } = requestSchema.parse(message);
      return run({ source: 'cli', pane, signal: gone.signal }, command, args);
    })
    .catch((error: unknown) => ({ refusal: `bad request: ${messageOf(error)}` }))
    .then((outcome) => connection.end(encodeMessage(outcome)));
}
