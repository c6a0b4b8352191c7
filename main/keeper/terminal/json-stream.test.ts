import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonStream } from './json-stream';

const INIT = '{"type":"system","subtype":"init"}';
const PART = '{"type":"stream_event"}';
const WHOLE = '{"type":"assistant","text":"é"}';

function streamOf(...lines: string[]): JsonStream {
  const stream = new JsonStream();
  for (const line of lines) stream.write(Buffer.from(`${line}\r\n`));
  return stream;
}

test('the same lines are kept however the output is cut', async () => {
  const bytes = Buffer.from(
    `{"a":1}\r\n\x1b[?25l${INIT}\r\nwarning\r\n${PART}\r\n${WHOLE}\x1b[m\r\n${PART}\r\n`,
  );
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 80 }), (size) => {
      const stream = new JsonStream();
      for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
      expect(stream.read(0)).toEqual({
        lines: [INIT, WHOLE, PART],
        next: 4,
        hasMore: false,
        isCut: false,
      });
    }),
    { seed: 1 },
  );
});

test('other JSON is no stream', () => {
  const stream = streamOf('{"type":"module"}');
  expect([stream.id, stream.read(0).lines]).toEqual([undefined, []]);
});

test('a line that is too long is left out, and said to be', () => {
  const stream = streamOf(INIT, `{"a":"${'x'.repeat(3e6)}"}`, WHOLE);
  expect(stream.read(0)).toMatchObject({ lines: [INIT, WHOLE], isCut: true });
  expect(stream.read(2)).toMatchObject({ lines: [WHOLE], isCut: false });
});

test('of a long stream the end is kept, and comes in pages', () => {
  const stream = streamOf(
    INIT,
    ...Array.from({ length: 12 }, () => `{"a":"${'x'.repeat(1e6)}"}`),
    WHOLE,
  );
  const pages = [stream.read(0)];
  for (let last; (last = pages.at(-1))?.hasMore;) pages.push(stream.read(last.next));
  expect(pages.length).toBeLessThan(10);
  expect(pages.filter(({ isCut }) => isCut)).toHaveLength(1);
  expect(pages.at(-1)?.lines.at(-1)).toBe(WHOLE);
});
