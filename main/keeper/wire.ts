import type { Writable } from 'node:stream';
import { UserError } from '../../shared/errors';

// A frame is a kind (1 byte), a length (4 bytes, big-endian) and a payload. A message is any
// number of body frames and then one JSON frame, so a sender that dies midway has sent nothing.
const BODY = 1;
const JSON_HEAD = 2;
const PREFIX_BYTES = 5;

/** More than any system allows for a command's arguments and environment. */
export const MAX_FRAME_BYTES = 8 * 1024 * 1024;
/** Room for the longest line of a piped process, and for the largest snapshot. */
const MAX_BODY_BYTES = 256 * 1024 * 1024;

export interface WireMessage {
  head: unknown;
  body: Buffer;
}

function prefix(kind: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(PREFIX_BYTES);
  bytes[0] = kind;
  bytes.writeUInt32BE(length, 1);
  return bytes;
}

/** Sends all of a message or none of it. The body must not change afterwards. */
export function writeMessage(stream: Writable, head: object, body?: Uint8Array): void {
  const json = Buffer.from(JSON.stringify(head));
  if (json.length > MAX_FRAME_BYTES || (body?.length ?? 0) > MAX_BODY_BYTES) {
    throw new UserError(`${json.length + (body?.length ?? 0)} bytes are too many to send at once`);
  }
  stream.cork();
  for (let start = 0; body && start < body.length; start += MAX_FRAME_BYTES) {
    const part = body.subarray(start, start + MAX_FRAME_BYTES);
    stream.write(prefix(BODY, part.length));
    stream.write(part);
  }
  stream.write(prefix(JSON_HEAD, json.length));
  stream.write(json);
  stream.uncork();
}

export class MessageReader {
  private chunks: Buffer[] = [];
  private buffered = 0;
  /** Chunks are joined only once there are this many bytes, so a long frame is copied once. */
  private needed = PREFIX_BYTES;
  private body: Buffer[] = [];
  private bodyBytes = 0;

  /** The messages that this chunk completes. Throws on a stream that is not this protocol. */
  push(chunk: Buffer): WireMessage[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    const messages: WireMessage[] = [];
    let rest = this.chunks.length === 1 ? chunk : Buffer.concat(this.chunks);
    while (rest.length >= (this.needed = frameSize(rest))) {
      const payload = rest.subarray(PREFIX_BYTES, this.needed);
      if (rest[0] === BODY) this.addToBody(payload);
      else messages.push({ head: parseHead(payload), body: this.takeBody() });
      rest = rest.subarray(this.needed);
    }
    this.chunks = rest.length > 0 ? [rest] : [];
    this.buffered = rest.length;
    return messages;
  }

  private addToBody(part: Buffer): void {
    this.bodyBytes += part.length;
    if (this.bodyBytes > MAX_BODY_BYTES) throw new Error('A message is over the size limit');
    this.body.push(part);
  }

  /** In memory of its own: IPC would copy the whole of a buffer that it shared. */
  private takeBody(): Buffer {
    const body = Buffer.allocUnsafeSlow(this.bodyBytes);
    let offset = 0;
    for (const part of this.body) offset += part.copy(body, offset);
    this.body = [];
    this.bodyBytes = 0;
    return body;
  }
}

function frameSize(bytes: Buffer): number {
  if (bytes.length < PREFIX_BYTES) return PREFIX_BYTES;
  if (bytes[0] !== BODY && bytes[0] !== JSON_HEAD) throw new Error('A frame is of no known kind');
  const length = bytes.readUInt32BE(1);
  if (length > MAX_FRAME_BYTES) throw new Error('A frame is over the size limit');
  return PREFIX_BYTES + length;
}

function parseHead(payload: Buffer): unknown {
  try {
    return JSON.parse(payload.toString());
  } catch {
    // The parser's own message quotes the input, which must stay out of the log.
    throw new Error('A frame is not JSON');
  }
}
