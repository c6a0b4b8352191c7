import { copyFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, ROOT } from './fixtures/app';
import { test } from './fixtures/codex';
import { dropFiles } from './fixtures/drop';
import { pressDefault } from './fixtures/keys';

test('files dropped on a terminal are pasted as quoted paths', async ({ muntin }) => {
  const names = ['plain.txt', `it's "odd" $(touch ran)`, 'two\ntouch ran\nlines'];
  const files = names.map((name) => path.join(muntin.userHome, name));
  files.forEach((file, index) => writeFileSync(file, `<${index}>`));
  const page = await muntin.launch();
  await expect(muntin.screen()).toContainText('$');
  await page.keyboard.type('cat ');
  await dropFiles(muntin.focusedPane(), files);
  await expect(muntin.screen()).toContainText('lines');
  await expect(muntin.screen()).not.toContainText('<0>');
  await page.keyboard.press('Enter');
  await expect(muntin.screen()).toContainText('<0><1><2>');
  expect(existsSync(path.join(muntin.userHome, 'ran'))).toBe(false);
});

test('files dropped on an agent go with its message, even one held over a crash', async ({
  muntin,
  scriptCodex,
}) => {
  const model = await scriptCodex(() => [{ say: ['Seen.'] }]);
  const files = ['shot.png', 'my notes.md', 'gone.txt'].map((name) =>
    path.join(muntin.userHome, name),
  );
  for (const file of files) copyFileSync(path.join(ROOT, 'assets', 'icon.png'), file);
  let page = await muntin.launch();
  await pressDefault(page, 'pane.newAgent');
  await expect(page.getByRole('textbox', { name: 'Message' })).toBeFocused();
  const agent = await muntin.focusedId();
  await muntin.cli('stop', agent);

  await dropFiles(muntin.pane(agent), files);
  const chips = page.getByRole('list', { name: 'Attachments' }).getByRole('listitem');
  rmSync(files[2]);
  await page.getByRole('textbox', { name: 'Message' }).fill('Look');
  await page.keyboard.press('Enter');
  await expect(muntin.pane(agent)).toContainText('gone.txt: no such file');
  await expect(chips).toHaveText(['shot.png', 'my notes.md', 'gone.txt']);
  await page.screenshot({ path: test.info().outputPath('chips.png') });
  await page.getByRole('button', { name: 'Remove gone.txt' }).click();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Queued messages' })).toContainText('shot.png');
  await expect(chips).toHaveCount(0);

  await muntin.kill('mainPid');
  page = await muntin.launch();
  await muntin.cli('restart', agent);
  const transcript = page.getByRole('log', { name: 'Transcript' });
  await expect(transcript).toContainText('Seen.');
  await expect(transcript).toContainText('my notes.md');
  expect(model.prompts[0].message).toContain(
    `Look\nAttached: "${files[0]}"\nAttached: "${files[1]}"`,
  );
  expect(model.prompts[0].images).toEqual([expect.stringMatching(/^data:image\/png;base64,/)]);
});
