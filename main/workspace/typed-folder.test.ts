import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { completeFolder, resolveFolder } from './typed-folder';

const home = mkdtempSync(path.join(tmpdir(), 'muntin-folders-'));
afterAll(() => rmSync(home, { recursive: true }));
for (const name of ['App one', 'api/src', '.hidden'])
  mkdirSync(path.join(home, name), { recursive: true });
writeFileSync(path.join(home, 'a-file'), '');
symlinkSync('api', path.join(home, 'link'));
const origin = { home, folder: path.join(home, 'api') };

test.each([
  ['~', ['App one', 'api', 'link']],
  ['~/a', ['App one', 'api']],
  ['~/.', ['.hidden']],
  ['s', ['api/src']],
  ['../l', ['link']],
  ['/no/such/x', []],
])('%s completes to %j', async (typed, names) => {
  expect(await completeFolder(typed, origin)).toEqual(names.map((name) => path.join(home, name)));
});

test('a typed folder is made absolute, and a file is refused', async () => {
  expect(await resolveFolder('~/App one', origin)).toBe(path.join(home, 'App one'));
  await expect(resolveFolder('~/a-file', origin)).rejects.toThrow('no such folder');
});
