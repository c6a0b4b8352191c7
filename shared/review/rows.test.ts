import { expect, test } from 'vitest';
import { messageFor, quoteOf } from './comments';
import { linesIn, rowsOf } from './rows';

const file = (hunks, more = {}) => ({
  path: 'a.ts',
  change: 'modified',
  added: 1,
  removed: 1,
  hunks,
  ...more,
});
const comment = { id: '1', path: 'a.ts', line: 2, quote: ['+new'], text: 'Why?' };
const drawn = (rows) =>
  rows.map((row) => {
    if (row.kind === 'line')
      return [row.left, row.right].map((at) => row.lines[at]?.text).join('|');
    return row.isOutdated ? 'outdated' : row.kind;
  });

test('the split view sets replacements side by side', () => {
  const rows = rowsOf(
    [file('@@ -1,5 +1,4 @@\n-a\n-b\n+A\n c\n+d\n e\n-f\n\\ No newline\n+F')],
    [],
    true,
  );
  expect(drawn(rows)).toEqual(['file', 'a|A', 'b|', 'c|c', '|d', 'e|e', 'f|F']);
  expect(linesIn([rows[1]], 'left').map(quoteOf)).toEqual(['-a']);
  expect(linesIn(rows.slice(3, 5), 'right').map(quoteOf)).toEqual([' c', '+d']);
});

test('a comment follows its line, also through a rename, and is kept when that goes', () => {
  const moved = file('@@ -1 +1,3 @@\n x\n+y\n+new', { path: 'b.ts', from: 'a.ts' });
  expect(drawn(rowsOf([moved], [comment], false))).toEqual([
    'file',
    'x|x',
    'y|y',
    'new|new',
    'comment',
  ]);
  expect(messageFor([comment], { root: '/r', files: [moved] })).toContain(
    'b.ts:3\n```diff\n+new\n```\nWhy?',
  );
  expect(drawn(rowsOf([file('@@ -1 +1 @@\n+z')], [comment], false))).toEqual([
    'file',
    'outdated',
    'z|z',
  ]);
  expect(drawn(rowsOf([], [comment], false))).toEqual(['outdated']);
  expect(messageFor([comment], { root: '/r', files: [] })).toContain(
    'a.ts:2 (these lines have changed since)',
  );
});

test('a quoted fence cannot end the quotation', () => {
  const fenced = { ...comment, line: 5, quote: ['-```', '-x'] };
  const files = [file('@@ -4,2 +3,0 @@\n-```\n-x')];
  expect(messageFor([fenced], { root: '/r', files })).toContain(
    'a.ts:4-5 in the old version\n````diff\n',
  );
});
