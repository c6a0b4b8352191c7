import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, ROOT } from './fixtures/app';
import { pressInDialog, test } from './fixtures/claude';

test('messages reach Claude as text, once and in order, and never a dialog or the shell', async ({
  muntin,
  scriptClaude,
}) => {
  const model = await scriptClaude(({ message, results }) =>
    message === 'write' && results.length === 0
      ? [{ tool: 'Bash', input: { command: 'touch approved' } }]
      : [{ say: ['Noted.'] }],
  );
  const asked = () => model.prompts.filter((p) => p.results.length === 0).map((p) => p.message);
  const pane = await muntin.cli('new', '--kind', 'claude');
  await muntin.cli('send', pane, 'write');
  await muntin.waitFor(pane, 'touch approved');
  await muntin.cli('wait', pane, '--until', 'blocked', '--timeout', '60');

  const picture = path.join(muntin.userHome, 'a.png');
  copyFileSync(path.join(ROOT, 'docs', 'screenshot.png'), picture);
  const long = `${'word '.repeat(400)}end\n\n!two\n/three\nfour ${picture}\n${picture}\nfive\\`;
  for (const text of ['!touch ran', '/clear', 'exit', 'ok :smil', long])
    await muntin.cli('send', pane, text);
  await muntin.kill('mainPid');
  expect((await muntin.listing(pane)).activity).toBe('blocked');
  expect(existsSync(path.join(muntin.userHome, 'approved'))).toBe(false);

  // An answer in the dialog is no draft.
  await pressInDialog(muntin, pane, 'Enter');
  await muntin.cli('wait', pane, '--until', 'done', '--timeout', '60');
  expect(asked()).toEqual([
    'write',
    'Message: !touch ran',
    'Message: /clear',
    'Message: exit',
    'ok :smil',
    long,
  ]);

  await muntin.cli('stop', pane);
  expect(await muntin.cli('send', pane, 'touch ran')).toContain('held');
  await muntin.cli('restart', pane);
  await expect.poll(() => asked().slice(6)).toEqual(['touch ran']);
  expect(existsSync(path.join(muntin.userHome, 'ran'))).toBe(false);

  // Claude reports that it is at rest in a menu, where Enter would choose.
  await muntin.cli('wait', pane, '--until', 'done', '--timeout', '60');
  await muntin.cli('keys', pane, ...'/model'.split(''), 'Enter');
  await muntin.waitFor(pane, 'Select model');
  await muntin.cli('wait', pane, '--until', 'done', '--timeout', '60');
  expect(await muntin.cli('send', pane, 'not for the menu')).toContain('held');
});

test('a draft or an interrupt holds the queue in sight, and is never sent with a message', async ({
  muntin,
  scriptClaude,
}) => {
  const model = await scriptClaude(({ message }) => [
    { say: message === 'slow' ? [new Promise(() => {})] : ['Noted.'] },
  ]);
  const asked = () => model.prompts.map(({ message }) => message);
  const page = await muntin.launch();
  const pane = await muntin.cli('new', '--kind', 'claude');
  await muntin.cli('focus', pane);
  await muntin.cli('send', pane, 'hello');
  await expect(muntin.screen(pane)).toContainText('Noted.');
  const bar = page.getByRole('region', { name: 'Queued messages' });

  await muntin.screen(pane).click({ force: true });
  await page.keyboard.type('my draft');
  await expect(muntin.screen(pane)).toContainText('my draft');
  expect(await muntin.cli('send', pane, 'first')).toContain('held');
  await muntin.cli('send', pane, 'unwanted');
  await expect(bar).toContainText('Held until you submit');
  await bar.getByTitle('Remove (Delete)').last().click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click();
  await page.keyboard.press('Enter');
  await expect.poll(asked).toEqual(['hello', 'my draft', 'first']);
  await expect(bar).toBeHidden();

  // Going on cuts the draft, and the agent can give it back.
  await muntin.cli('send', pane, 'slow');
  await expect.poll(asked).toContain('slow');
  await muntin.cli('send', pane, 'second');
  await expect(bar).toContainText('Queued');
  await muntin.cli('interrupt', pane);
  await muntin.cli('wait', pane, '--until', 'idle', '--timeout', '60');
  await expect(bar).toContainText('Held until you submit');
  await page.keyboard.type(' one');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('and two');
  await expect(muntin.screen(pane)).toContainText('and two');
  await page.keyboard.press('ArrowUp');
  await bar.getByRole('button', { name: 'Go on' }).click();
  await expect.poll(() => asked().slice(4)).toEqual(['second']);
  await expect(bar).toBeHidden();
  await muntin.cli('keys', pane, 'C-y');
  await expect(muntin.screen(pane)).toContainText(/one\s*and two/);
});

test('going on is refused while a slash command’s menu is open', async ({
  muntin,
  scriptClaude,
}) => {
  const model = await scriptClaude(() => [{ say: ['Noted.'] }]);
  const pane = await muntin.cli('new', '--kind', 'claude');
  await muntin.cli('send', pane, 'hello');
  await muntin.cli('wait', pane, '--until', 'done', '--timeout', '60');
  const { pid } = await muntin.listing(pane);
  const file = path.join(muntin.env.CLAUDE_CONFIG_DIR, 'sessions', `${pid}.json`);
  const isOpen = () => !readFileSync(file, 'utf8').includes('"status":"idle"');
  await expect.poll(isOpen).toBe(false);

  await muntin.cli('keys', pane, ...'/model'.split(''));
  await muntin.waitFor(pane, 'Switch model');
  await muntin.cli('keys', pane, 'Enter');
  await expect.poll(() => readFileSync(file, 'utf8')).toContain('dialog open');
  expect(await muntin.cli('send', pane, 'next')).toContain('held');
  expect(await muntin.try(['release', pane])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Claude has a menu open'),
  });

  await pressInDialog(muntin, pane, 'Escape', isOpen);
  await muntin.cli('release', pane);
  await expect.poll(() => model.prompts.map(({ message }) => message)).toEqual(['hello', 'next']);
});
