import { z } from 'zod';
import type { EnvironmentInfo } from '../../shared/environments/state';
import { UserError } from '../../shared/errors';
import { greetingSchema, infoOf } from './info';
import { openTransport, type Endpoint, type Transport } from './transport';

/** A password may have to be typed first. */
const PROGRAM_PATIENCE_MS = 120_000;
const URL_PATIENCE_MS = 20_000;

/** The server answered, and said no. */
export class ExecutorRefusal extends UserError {}

/** The connection could not be made, or has ended. */
export class ExecutorLost extends UserError {}

const messageSchema = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});

export interface ConnectOptions {
  /** Gives up on connecting. It has no effect afterwards. */
  signal?: AbortSignal | undefined;
  /** The id of a session whose connection dropped. */
  resume?: string;
}

type NoticeListener = (method: string, params: unknown) => void;

/** A session with a `codex exec-server`. */
export interface ExecutorClient {
  readonly info: EnvironmentInfo;
  readonly sessionId: string;
  /** The folder that the server runs in. */
  readonly cwd: string;
  /** Settles with the reason when the connection ends, whatever the cause. */
  readonly closed: Promise<string>;
  /** Paths in `params` are URIs: see `farUri`. */
  request(method: string, params?: unknown): Promise<unknown>;
  listen(listener: NoticeListener): () => void;
  close(): void;
}

export async function openExecutor(
  endpoint: Endpoint,
  { signal, resume }: ConnectOptions = {},
): Promise<ExecutorClient> {
  signal?.throwIfAborted();
  const peer = new Peer(endpoint);
  const giveUp = (): void => peer.end('the exec-server did not answer in time');
  const timer = setTimeout(giveUp, 'url' in endpoint ? URL_PATIENCE_MS : PROGRAM_PATIENCE_MS);
  signal?.addEventListener('abort', giveUp);
  try {
    const answer = await peer.request('initialize', {
      clientName: 'muntin',
      resumeSessionId: resume,
    });
    const greeting = greetingSchema.safeParse(answer).data;
    if (!greeting) throw new UserError('its answer is not that of a Codex exec-server');
    peer.send({ method: 'initialized', params: {} });
    const info = infoOf(greeting);
    return {
      info,
      sessionId: greeting.sessionId,
      cwd: greeting.environmentInfo.cwd ?? info.home,
      closed: peer.closed,
      request: (method, params) => peer.request(method, params),
      listen(listener) {
        peer.listeners.add(listener);
        return () => void peer.listeners.delete(listener);
      },
      close: () => peer.end(),
    };
  } catch (error) {
    peer.end();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

/** Pairs requests with their answers. */
class Peer {
  readonly closed: Promise<string>;
  readonly listeners = new Set<NoticeListener>();

  private readonly transport: Transport;
  private readonly pending = new Map<
    number | string,
    { resolve(result: unknown): void; reject(error: Error): void }
  >();
  private nextId = 1;
  private reason: string | null = null;
  private settle: (reason: string) => void = () => {};

  constructor(endpoint: Endpoint) {
    this.closed = new Promise((resolve) => (this.settle = resolve));
    this.transport = openTransport(endpoint, {
      message: (text) => this.take(text),
      end: (reason) => this.end(reason),
    });
  }

  request(method: string, params: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.reason !== null) throw new ExecutorLost(this.reason);
      const id = this.nextId++;
      this.pending.set(id, { resolve, reject });
      this.send({ id, method, params });
    });
  }

  send(message: object): void {
    if (this.reason === null) this.transport.send(JSON.stringify(message));
  }

  end(reason = 'the connection was closed'): void {
    if (this.reason !== null) return;
    this.reason = reason;
    this.transport.close();
    for (const request of this.pending.values()) request.reject(new ExecutorLost(reason));
    this.pending.clear();
    this.settle(reason);
  }

  private take(text: string): void {
    const { id, method, params, result, error } = parseMessage(text);
    if (id === undefined) {
      if (method) for (const listener of this.listeners) listener(method, params);
    } else if (method) {
      this.send({ id, error: { code: -32601, message: `Muntin does not serve ${method}` } });
    } else {
      const request = this.pending.get(id);
      this.pending.delete(id);
      if (error) request?.reject(new ExecutorRefusal(error.message));
      else request?.resolve(result);
    }
  }
}

function parseMessage(text: string): z.infer<typeof messageSchema> {
  try {
    return messageSchema.parse(JSON.parse(text));
  } catch {
    // A login script's greeting.
    return {};
  }
}
