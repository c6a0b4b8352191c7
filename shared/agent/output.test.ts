import { expect, test } from 'vitest';
import { outputText, styledLines } from './output';

test('text after a carriage return replaces its line, and a line end does not', () => {
  expect(outputText('10%\r\x1b[K100%\r\nnext\r\r\nlast\r')).toBe('100%\nnext\nlast');
});

test('other sequences are dropped, even one that is cut off', () => {
  const link = '\x1b]8;;https://example.com\x1b\\a\x1b]8;;\x07';
  expect(outputText(`\x1b[2J\x1b[?25l${link}\x1bPq#0\x1b\\\x07\tb\x1b(B\x1b[3`)).toBe('a\tb');
});

test('colours last across lines, in each of their forms', () => {
  const output = '\x1b[1;31ma\nb\x1b[22;38;5;196mc\x1b[0;48;2;1;2;3;4md\x1b[m\x1b[38:2::4:5:6me';
  expect(
    styledLines(output)
      .flat()
      .map(({ style }) => style),
  ).toEqual([
    { bold: true, color: 1 },
    { bold: true, color: 1 },
    { bold: false, dim: false, color: 'rgb(255 0 0)' },
    { background: 'rgb(1 2 3)', underline: true },
    { color: 'rgb(4 5 6)' },
  ]);
});
