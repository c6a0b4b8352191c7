import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from './fixtures/app';
import { test } from './fixtures/claude';

test('ask, run and wait outlast a kill and a quit of main, and send nothing twice', async ({
  muntin,
  scriptCodex,
  scriptClaude,
}) => {
  test.slow();
  let openGate = () => {};
  const gate = new Promise<void>((resolve) => (openGate = resolve));
  const never = new Promise(() => {});
  const script = ({ message }) => [
    { say: ['The answer ', message === 'last' ? never : gate, 'is 42.'] },
  ];
  const models = [await scriptCodex(script), await scriptClaude(script)];
  const asked = () => models.map(({ prompts }) => prompts.map(({ message }) => message));
  const inHome = (name: string) => path.join(muntin.userHome, name);
  await muntin.cli('new', '--name', 'shell');
  for (const kind of ['codex', 'claude']) await muntin.cli('new', '--kind', kind, '--name', kind);

  const command = 'echo once >> runs; until [ -e go ]; do sleep 0.1; done; echo $((6*7)); (exit 3)';
  const waits = Promise.all([
    muntin.try(['ask', 'codex', 'why']),
    muntin.try(['ask', 'claude', 'why']),
    muntin.try(['run', 'shell', '--', command]),
    muntin.try(['wait', 'shell', '--text', '^42$']),
    muntin.try(['wait', 'codex', '--until', 'done']),
  ]);
  await expect.poll(asked, { timeout: 60_000 }).toEqual([['why'], ['why']]);
  await expect.poll(async () => (await muntin.listing('shell')).activity).toBe('working');

  // Nothing but the commands that wait starts the app again.
  await muntin.kill('mainPid');
  await expect.poll(async () => (await muntin.try(['status'])).code, { timeout: 60_000 }).toBe(0);

  await muntin.cli('quit');
  openGate();
  writeFileSync(inHome('go'), '');
  expect((await muntin.try(['status'])).code).toBe(1);
  await muntin.ls();
  const answer = { code: 0, stdout: 'The answer is 42.\n', stderr: '' };
  const met = { code: 0, stdout: '', stderr: '' };
  expect(await waits).toEqual([answer, answer, { code: 3, stdout: '42\n', stderr: '' }, met, met]);
  expect(asked()).toEqual([['why'], ['why']]);
  expect(readFileSync(inHome('runs'), 'utf8')).toBe('once\n');

  const last = muntin.try(['ask', 'codex', 'last']);
  await expect.poll(() => asked()[0]).toContain('last');
  await muntin.cli('quit', '--all');
  expect(await last).toMatchObject({ code: 1, stderr: expect.stringContaining('ended') });
});
