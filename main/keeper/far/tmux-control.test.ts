import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TmuxControl } from './tmux-control';
import { missedLines } from './tmux-redraw';

function control(isResumed: boolean) {
  const [sent, shown] = [[], []];
  const tmux = new TmuxControl(
    { send: (line) => sent.push(line), isResumed, endMark: '<end>' },
    {
      size: () => ({ cols: 80, rows: 2 }),
      history: () => '',
      onOutput: (bytes) => shown.push(bytes),
      onFolder: () => {},
    },
  );
  return { tmux, sent, shown: () => Buffer.concat(shown) };
}

const GREETING = '\x1bP1000p%begin 1 1 0\r\n%end 1 1 0\r\n%session-changed $0 0\r\n';
const escaped = (byte: number) =>
  byte < 32 || byte === 92 ? `\\${byte.toString(8).padStart(3, '0')}` : String.fromCharCode(byte);

test('output arrives as it was written, wherever the stream is cut', async () => {
  const whole = fc.property(fc.array(fc.uint8Array()), fc.nat(), (pieces, cut) => {
    const { tmux, shown } = control(false);
    const lines = pieces.map((piece) => `%output %0 ${Array.from(piece, escaped).join('')}\r\n`);
    const stream = Buffer.from(GREETING + lines.join(''), 'latin1');
    tmux.take(stream.subarray(0, cut % stream.length));
    tmux.take(stream.subarray(cut % stream.length));
    expect(shown()).toEqual(Buffer.concat(pieces));
  });
  await fc.assert(whole, { seed: 1 });
});

test('keys wait for tmux, and are never its commands', () => {
  const { tmux, sent } = control(false);
  tmux.type(Buffer.from('\n;é'));
  expect(sent).toEqual([]);
  tmux.take(Buffer.from(GREETING));
  expect(sent).toEqual(['refresh-client -C 80,2', 'send-keys -H a 3b c3 a9']);
});

test('a program that prints the end mark does not end its session', () => {
  const { tmux, sent } = control(false);
  tmux.take(
    Buffer.from(`${GREETING}%output %0 <end>\r\n%begin 1 2 1\r\nmuntin-code \r\n%end 1 2 1\r\n`),
  );
  expect(sent.at(-1)).toContain('#{@code}');
  expect(tmux.code).toBeUndefined();
});

test('the missed lines are those after the last that was shown', () => {
  expect(missedLines(['a', '\x1b[1mb ', 'c', 'a'], 'older\na\nb')).toEqual(['c', 'a']);
  expect(missedLines(['', 'x'], '')).toEqual(['', 'x']);
  expect(missedLines(['a', 'b'], 'a\nb\nc')).toEqual([]);
});
