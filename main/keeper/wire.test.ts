import { PassThrough } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_FRAME_BYTES, MessageReader, writeMessage } from './wire';

function encode(...messages: { head: object; body: Uint8Array }[]): Buffer {
  const stream = new PassThrough({ highWaterMark: 4 * MAX_FRAME_BYTES });
  for (const { head, body } of messages) writeMessage(stream, head, body);
  return stream.read();
}

test('messages survive being cut anywhere', async () => {
  const message = fc.record({
    head: fc.record({ text: fc.string({ unit: 'grapheme' }) }),
    body: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  });
  await fc.assert(
    fc.property(
      fc.array(message, { minLength: 1 }),
      fc.integer({ min: 1, max: 40 }),
      (sent, step) => {
        const [bytes, reader, received] = [encode(...sent), new MessageReader(), [] as unknown[]];
        for (let at = 0; at < bytes.length; at += step) {
          received.push(...reader.push(bytes.subarray(at, at + step)));
        }
        expect(received).toEqual(sent);
      },
    ),
    { seed: 1 },
  );
});

test('a body longer than a frame arrives whole, or not at all', () => {
  const body = Buffer.alloc(MAX_FRAME_BYTES + 7, 'abc');
  const [bytes, reader] = [encode({ head: {}, body }), new MessageReader()];
  expect(reader.push(bytes.subarray(0, -1))).toEqual([]);
  expect(reader.push(bytes.subarray(-1))[0]?.body.equals(body)).toBe(true);
});

test('a frame over the limit is refused by both sides', () => {
  const head = { text: 'x'.repeat(MAX_FRAME_BYTES) };
  expect(() => encode({ head, body: Buffer.alloc(0) })).toThrow('too many to send at once');
  expect(() => new MessageReader().push(Buffer.from([1, 255, 0, 0, 0]))).toThrow('size limit');
});
