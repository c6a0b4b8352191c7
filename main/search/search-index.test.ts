import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { fold, querySchema, type SearchQuery } from '../../shared/search/query';
import { segmentFile } from '../keeper/spool-format';
import { SearchIndex, type Entry, type Update } from './search-index';

function start() {
  const folder = mkdtempSync(path.join(tmpdir(), 'muntin-search-'));
  const index = new SearchIndex(path.join(folder, 'search.db'), folder);
  onTestFinished(() => {
    index.close();
    rmSync(folder, { recursive: true });
  });
  const keep = { since: 0, bytes: 1e9 };
  const update = (change: Partial<Update>) =>
    index.update({ panes: [], entries: [], segments: [], privatePanes: [], keep, ...change });
  const find = (text: string, more: Partial<SearchQuery> = {}) =>
    index.find(querySchema.parse({ text, ...more })).hits.map((hit) => hit.text);
  return { folder, index, update, find };
}

function entry(text: string, more: Partial<Entry> = {}): Entry {
  return { pane: 'a', key: null, time: 1, cwd: '/', parts: [{ source: 'output', text }], ...more };
}

test('any text is found as a plain scan would find it', async () => {
  const { update, find } = start();
  const unit = fc.constantFrom(...Array.from('aAb "*%_\\-(İΣσςé語😀'), 'OR', 'NEAR');
  const lines = await fc.sample(fc.string({ unit, minLength: 1, maxLength: 60, size: 'max' }), {
    seed: 1,
    numRuns: 600,
  });
  update({ entries: [entry(lines.join('\n'))] });
  await fc.assert(
    fc.property(
      fc.string({ unit, minLength: 1, maxLength: 4 }),
      fc.boolean(),
      (text, matchCase) => {
        const form = matchCase ? String : fold;
        const expected = lines.filter((line) => form(line).includes(form(text))).toReversed();
        expect(find(text, { matchCase, limit: 1000 })).toEqual(expected);
      },
    ),
    { seed: 2, numRuns: 80 },
  );
});

test('filters narrow by folder, kind, pane, sort of text and time', () => {
  const { index, update, find } = start();
  update({
    panes: [
      { id: 'b', name: 'bot', label: 'bot', kind: 'codex', environment: 'local', cwd: '/app2' },
    ],
    entries: [
      entry('hit one', { cwd: '/app/src', time: 10 }),
      entry('', {
        pane: 'b',
        cwd: null,
        time: 20,
        parts: [{ source: 'commands', text: 'hit two' }],
      }),
    ],
  });
  for (const filter of [{ folder: '/app' }, { folder: '/app/src/' }, { until: 15 }]) {
    expect(find('hit', filter)).toEqual(['hit one']);
  }
  const second = [
    { kind: 'codex' },
    { pane: 'bot' },
    { source: 'commands' },
    { since: 15 },
  ] as const;
  for (const filter of second) expect(find('hit', filter)).toEqual(['hit two']);
  expect(find('hit', { folder: '/' })).toEqual(['hit two', 'hit one']);
  expect(index.find({ text: 'hit', limit: 1 }).hasMore).toBe(true);
});

test('a newer version of an item replaces the older, and a passage surrounds its hit', () => {
  const { index, update, find } = start();
  update({ entries: [entry('one\ntwo'), entry('draft', { key: 'item:x' })] });
  update({ entries: [entry('three\nfinal\nfour', { key: 'item:x' }), entry('five')] });
  expect(find('draft')).toEqual([]);
  const [hit] = index.find({ text: 'final', limit: 1 }).hits;
  expect(hit?.item).toBe('x');
  expect(index.passage({ ...hit!, reach: 100 })).toEqual({
    before: 'one\ntwo\nthree',
    line: 'final',
    after: 'four\nfive',
    hasMore: false,
  });
});

test('a segment goes in once, without its torn end or a private pane', () => {
  const { folder, update, find } = start();
  const record = (pane: string) =>
    JSON.stringify({ pane, source: 'output', time: 1, cwd: null, text: `from ${pane}` });
  for (let attempt = 0; attempt < 2; attempt++) {
    writeFileSync(segmentFile(folder, 7), `${record('a')}\n${record('p')}\n{"pane":`);
    update({ segments: [7], privatePanes: ['p'] });
  }
  expect(find('from')).toEqual(['from a']);
  expect(readdirSync(folder)).not.toContain('7.jsonl');
});

test('the oldest text goes at either cap', () => {
  const { update, find } = start();
  update({ entries: [1, 2, 3, 4].map((time) => entry(`text ${time}`, { time })) });
  update({ keep: { since: 2, bytes: 1e9 } });
  expect(find('text')).toEqual(['text 4', 'text 3', 'text 2']);
  update({ keep: { since: 0, bytes: 13 } });
  expect(find('text')).toEqual(['text 4', 'text 3']);
});

test('clearing a pane leaves none of its text in the files', () => {
  const { folder, index, update, find } = start();
  update({ entries: [entry('secret 語語語'), entry('public', { pane: 'b' })] });
  index.clear({ only: ['a'] });
  expect(find('c')).toEqual(['public']);
  const bytes = Buffer.concat(
    readdirSync(folder).map((name) => readFileSync(path.join(folder, name))),
  );
  expect([bytes.includes('secret'), bytes.includes('語語'), bytes.includes('public')]).toEqual([
    false,
    false,
    true,
  ]);
});

test('text of one or two characters is found at the very end of a chunk, and alone in one', () => {
  const { update, find } = start();
  update({ entries: [entry('ends in zq'), entry('語', { time: 2 })] });
  expect([find('ZQ'), find('q'), find('語'), find('qz')]).toEqual([
    ['ends in zq'],
    ['ends in zq'],
    ['語'],
    [],
  ]);
});
