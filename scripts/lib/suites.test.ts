import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { skippedIn, tally } from './suites.mjs';

const runner = (status, counts) => async (report) => {
  if (counts) await writeFile(report, JSON.stringify(counts));
  return status;
};

test("the totals are the runner's own", async () => {
  const counts = { passed: 7, failed: 2 };
  expect(await tally(runner(1, counts), JSON.parse)).toEqual(counts);
});

test('a runner that fails outside any test is never reported as clean', async () => {
  const clean = { passed: 7, failed: 0 };
  expect(await tally(runner(1, clean), JSON.parse)).toEqual({
    passed: 7,
    failed: 1,
    causes: [expect.stringContaining('status 1 outside any test')],
  });
  expect(await tally(runner(139, null), JSON.parse)).toMatchObject({ passed: 0, failed: 1 });
});

test('a skipped test is named with its reason, however deep it is', () => {
  const spec = (title, status, annotations) => ({ title, tests: [{ status, annotations }] });
  const inner = { specs: [spec('fills a disk', 'skipped', [{ description: 'needs mount' }])] };
  const report = { suites: [{ specs: [spec('opens', 'expected', [])], suites: [inner] }] };
  expect(skippedIn(report)).toEqual(['fills a disk: needs mount']);
});
