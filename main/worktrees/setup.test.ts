import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { SETUP_FILE, setupOf } from './setup';

test.each<[string, (file: string) => void]>([
  ['it is too long', (file) => writeFileSync(file, ' '.repeat(65 * 1024))],
  ['levels deep', (file) => writeFileSync(file, '['.repeat(50_000))],
  ['it is not a file', (file) => mkdirSync(file)],
])('a set-up file is refused with "%s"', async (cause, make) => {
  const top = mkdtempSync(path.join(tmpdir(), 'muntin-test-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const file = path.join(top, SETUP_FILE);
  mkdirSync(path.dirname(file), { recursive: true });
  make(file);
  await expect(setupOf({ id: 'local' }, { top, main: top }, new Map())).rejects.toThrow(cause);
});
