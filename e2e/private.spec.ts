import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { expect } from './fixtures/app';
import { test } from './fixtures/claude';
import { filesHolding } from './fixtures/files-holding';
import { gate } from './fixtures/scripted-model.mjs';

test('a private terminal leaves nothing on disk, and outlives the app', async ({ muntin }) => {
  const secretly = (...args: string[]) =>
    muntin.cli('new', '--private', '--env', 'TOKEN=hush-token', ...args);
  const born = await secretly();
  const command = await secretly('--', 'sh', '-c', 'echo "$TOKEN $$" hush-command; exec cat');
  const closed = await secretly('--', 'sh', '-c', 'cat # hush-closed');
  await muntin.try(['new', '--private', '--', 'hush-missing']);
  const made = await muntin.cli('new', '--env', 'TOKEN=hush-later');
  const split = await muntin.cli('new', '--right', born);
  mkdirSync(path.join(muntin.userHome, 'hush-9'));
  const say = String.raw`printf '\e]9;%s\a' hush-$((4+5)); echo hush-$((4+5))`;
  for (const pane of [born, made, split]) await muntin.cli('send', pane, say, '--enter');
  for (const pane of [born, made, split]) await muntin.waitFor(pane, '^hush-9');
  await muntin.cli('run', split, '--', 'cd', 'hush-9');
  expect(JSON.parse(await muntin.cli('search', '--json', 'hush-9'))).toMatchObject([
    { pane: made },
  ]);
  await muntin.cli('forget', made, '--private');
  await muntin.cli('close', closed);
  expect(filesHolding(muntin, 'hush-')).toEqual([]);

  await muntin.kill('mainPid');
  await muntin.cli('restart', command);
  await muntin.waitFor(command, `^hush-token ${(await muntin.listing(command)).pid} hush-command`);
  await muntin.cli('quit', '--all');
  expect(filesHolding(muntin, 'hush-')).toEqual([]);

  // Nothing starts unasked without what it was given.
  await muntin.launch();
  for (const pane of [born, made, command]) {
    expect(await muntin.listing(pane)).toMatchObject({ process: 'exited' });
  }
  expect((await muntin.try(['restart', command])).stderr).toContain('its command was not stored');
  await muntin.cli('focus', command);
  await expect(muntin.pane(command).locator('.exit-bar button')).toHaveText([/^Close/]);
  await muntin.cli('restart', born);
  for (const pane of [born, split]) await muntin.waitFor(pane, '^\\$');
});

test('a private agent’s queue, draft and files stay in memory', async ({
  muntin,
  scriptCodex,
  scriptClaude,
}) => {
  test.skip(process.platform !== 'linux', 'needs /dev/shm');
  const turn = gate();
  const codexModel = await scriptCodex(() => [{ say: ['hush-answer', turn.opened] }]);
  await scriptClaude(() => [{ say: ['hush-reply'] }]);
  await muntin.launch();
  const claude = await muntin.cli('new', '--kind', 'claude');
  const codex = await muntin.cli('new', '--kind', 'codex', '--private');
  for (const text of ['hush-first', 'hush-second']) await muntin.cli('send', codex, text);
  const box = () => muntin.pane(codex).getByRole('textbox');
  await box().fill('hush-draft');
  await muntin.waitFor(codex, 'hush-answer');
  expect(await muntin.cli('ask', claude, 'hush-before')).toBe('hush-reply');
  await muntin.cli('forget', claude, '--private');
  expect(await muntin.cli('ask', claude, 'hush-after')).toBe('hush-reply');
  const hooks = realpathSync(path.join(muntin.env.MUNTIN_HOME, 'data', 'hooks', claude));
  expect(hooks).toMatch(/^\/dev\/shm\//);

  await muntin.kill('mainPid');
  await muntin.launch();
  await expect(box()).toHaveValue('hush-draft');
  turn.open();
  await expect
    .poll(() => codexModel.prompts.map(({ message }) => message))
    .toEqual(['hush-first', 'hush-second']);
  await muntin.cli('quit', '--all');
  expect(filesHolding(muntin, 'hush-')).toEqual([]);
  expect(existsSync(hooks)).toBe(false);
});
