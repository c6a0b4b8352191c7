import { expect, test } from './fixtures/app';
import { pressDefault } from './fixtures/keys';
import { record } from './fixtures/recorder';

/** Kitty keys, with repeats and releases. */
const KITTY = String.raw`\033[>3u`;

test("the user's keys apply live, and what is not taken reaches the program", async ({
  muntin,
}) => {
  muntin.writeSettings({});
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  const input = await record(muntin, first, KITTY);
  const panes = page.locator('[data-pane]');

  // With one pane there is none to the left.
  await pressDefault(page, 'pane.focusLeft');
  await expect.poll(input).toBe('\x1b[1;6D\x1b[1;6:3D');
  let seen = input();

  // A held key opens one pane, and neither its repeats nor its release leak.
  for (const key of ['Control', 'Shift', 'D', 'D', 'D']) await page.keyboard.down(key);
  for (const key of ['D', 'Shift', 'Control']) await page.keyboard.up(key);
  await pressDefault(page, 'pane.focusLeft');
  await page.keyboard.press('Enter');
  await expect.poll(input).toBe(`${seen}\r`);
  await expect(panes).toHaveCount(2);

  muntin.writeSettings({
    keys: { 'Shift+Ctrl+E': null, 'ctrl+k ctrl+t': 'tab.new', 'ctrl+shift+y': 'pane.splitRight' },
  });
  await expect(page.locator('[title="New tab (Ctrl+K Ctrl+T)"]')).toBeVisible();
  await pressDefault(page, 'pane.splitDown');
  await expect.poll(input).toBe(`${seen}\r\x1b[101;6u\x1b[101;6:3u`);
  seen = input();

  const hint = page.getByRole('status', { name: 'Chord' });
  await page.keyboard.press('Control+k');
  await expect(hint).toContainText('Ctrl+K');
  await page.keyboard.press('Escape');
  await expect(hint).toBeHidden();

  await pressDefault(page, 'help.keys');
  const sheet = page.getByRole('dialog', { name: 'Keys' });
  await pressDefault(page, 'tab.new');
  await page.keyboard.type('ctrl+k');
  await expect(sheet.locator('dl > div')).toHaveText(['New tabCtrl+K Ctrl+TCtrl+Shift+T']);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await expect.poll(input).toBe(`${seen}\r`);

  await page.keyboard.press('Control+Shift+Y');
  await expect(panes).toHaveCount(3);
  await page.keyboard.press('Control+k');
  await page.keyboard.press('Control+t');
  await expect(page.getByRole('tab')).toHaveCount(2);
});

test("tmux's keys follow the prefix, and the prefix twice is sent", async ({ muntin }) => {
  muntin.writeSettings({
    keymap: 'tmux',
    prefix: 'ctrl+a',
    keys: { 'prefix |': 'pane.splitRight' },
  });
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  const input = await record(muntin, first);
  for (const key of [
    'Shift+Digit5',
    'Shift+Quote',
    'Shift+Backslash',
    'c',
    '1',
    'o',
    'Control+a',
  ]) {
    await page.keyboard.press('Control+a');
    await page.keyboard.press(key);
  }
  await page.keyboard.press('Control+b');
  await expect.poll(input).toBe('\x01\x02');
  await expect(page.locator('[data-pane]:visible')).toHaveCount(4);
  await expect(page.getByRole('tab')).toHaveCount(2);
});

test('the keys for tabs go to each, with what is typed between them', async ({ muntin }) => {
  test.slow();
  const page = await muntin.launch();
  for (let count = 1; count < 9; count++) await pressDefault(page, 'tab.new');
  const presses = [
    () => pressDefault(page, 'tab.select1'),
    () => pressDefault(page, 'tab.select2'),
    () => pressDefault(page, 'tab.select3'),
    () => pressDefault(page, 'tab.select4'),
    () => pressDefault(page, 'tab.select5'),
    () => pressDefault(page, 'tab.select6'),
    () => pressDefault(page, 'tab.select7'),
    () => pressDefault(page, 'tab.select8'),
    () => pressDefault(page, 'tab.select9'),
    () => pressDefault(page, 'tab.next'),
    () => pressDefault(page, 'tab.previous'),
  ];
  for (const [index, press] of presses.entries()) {
    await press();
    await page.keyboard.type('abcdefghijk'[index]);
  }
  const lines = async () =>
    Promise.all(
      (await muntin.ls()).map(async ({ id }) => (await muntin.cli('read', id)).split('$ ').at(-1)),
    );
  await expect
    .poll(lines, { timeout: 45_000 })
    .toEqual(['aj', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'ik']);

  await pressDefault(page, 'pane.close');
  await expect(page.getByRole('tab')).toHaveCount(8);
});

test('a broadcast reaches every shell in its own modes, and nothing else', async ({ muntin }) => {
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  const command = await muntin.cli('new', '--down', first, '--', 'bash');
  const second = await muntin.cli('new', '--right', first);
  const plain = await record(muntin, first);
  const skipped = await record(muntin, command);
  // Application cursor keys, bracketed paste, and reports of the mouse and the focus.
  const source = await record(muntin, second, String.raw`\033[?1;2004;1000;1006;1004h`);
  await muntin.electron.evaluate(({ clipboard }) => clipboard.writeText('pasted'));

  await pressDefault(page, 'tab.broadcast');
  const bar = page.getByRole('status', { name: 'Broadcast' });
  await expect(bar).toContainText('all 2 shells');
  await muntin.pane(second).locator('.xterm-screen').click();
  await page.keyboard.type('Hi é');
  await page.keyboard.press('ArrowUp');
  await pressDefault(page, 'edit.paste');
  await page.keyboard.press('Enter');
  await expect.poll(source).toContain('Hi é\x1bOA\x1b[200~pasted\x1b[201~\r');
  expect(source()).toContain('\x1b[<0;');

  await pressDefault(page, 'pane.focusDown');
  await page.keyboard.type('alone');
  await expect.poll(skipped).toBe('alone');
  await pressDefault(page, 'pane.focusLast');
  await bar.getByRole('button', { name: 'Turn off' }).click();
  await page.keyboard.type('x');
  await expect.poll(source).toMatch(/x$/);
  await pressDefault(page, 'pane.focusLeft');
  await page.keyboard.type('.');
  await expect.poll(plain).toBe('Hi é\x1b[Apasted\r.');
});
