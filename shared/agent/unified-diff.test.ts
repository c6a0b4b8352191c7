import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffLines } from './diff';
import { unifiedDiff } from './unified-diff';

const textOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

test('the diff, applied by its line numbers, gives the new text', async () => {
  const file = fc.array(fc.constantFrom('a', 'a', 'a', 'b', '', '-c', '@@ -1 +1 @@'), {
    size: 'medium',
  });
  await fc.assert(
    fc.asyncProperty(file, file, async (old, now) => {
      const lines = diffLines(unifiedDiff(textOf(old), textOf(now)));
      const removed = lines.filter(({ kind }) => kind === 'removed');
      for (const { before, text } of removed) expect(old[before - 1]).toBe(text);
      const result = old.filter((_, at) => !removed.some(({ before }) => before === at + 1));
      for (const { kind, after, text } of lines) {
        if (kind === 'added') result.splice(after - 1, 0, text);
      }
      expect(result).toEqual(now);
    }),
    { seed: 1 },
  );
});

test('distant changes are separate hunks, with three lines around each', () => {
  const old = Array.from({ length: 20 }, (_, at) => String(at + 1));
  expect(unifiedDiff(textOf(old), textOf(old.with(0, 'x').with(19, 'y')))).toBe(
    '@@ -1,4 +1,4 @@\n-1\n+x\n 2\n 3\n 4\n@@ -17,4 +17,4 @@\n 17\n 18\n 19\n-20\n+y',
  );
});
