import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from './fixtures/app';
import { test } from './fixtures/display';
import { pressDefault } from './fixtures/keys';
import { record } from './fixtures/recorder';
import { readClipboard, runScript } from './fixtures/screen';

test('find counts, steps, names a bad regex and outlives a slow one', async ({ muntin }) => {
  const page = await muntin.launch();
  await runScript(muntin, `echo Needle 1; seq 200; echo ${'a'.repeat(50)}!; echo 漢 needle 2`);
  await expect(muntin.screen()).toContainText('needle 2');
  await pressDefault(page, 'pane.find');
  const bar = page.getByRole('search');
  await page.keyboard.type('needle');
  await expect(bar).toContainText('2 of 2');
  await expect(page.locator('.find-match.current')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(bar).toContainText('1 of 2');
  await expect(muntin.screen()).toContainText('Needle 1');
  await page.keyboard.press('Alt+c');
  await expect(bar).toContainText('1 of 1');
  await page.keyboard.press('Alt+r');
  const field = bar.getByRole('textbox');
  await field.fill('(');
  await expect(bar).toContainText('Not a regular expression: Unterminated group');
  await field.fill('(a+)+$');
  await expect(bar).toContainText('takes too long', { timeout: 15_000 });
  await field.fill('^1\\d$');
  await expect(bar).toContainText('of 10');
  await muntin.cli('send', await muntin.focusedId(), 'echo 15', '--enter');
  await expect(bar).toContainText('of 11');
  await page.keyboard.press('Escape');
  await expect(page.locator('.find-match')).toHaveCount(0);
  await muntin.typeLine('echo back$?');
  await expect(muntin.screen()).toContainText('back0');
});

test('copy mode copies by keys, and the program gets none', async ({ muntin, display: _ }) => {
  muntin.writeSettings({ scrollback: 100, keymap: 'tmux' });
  const page = await muntin.launch();
  const pane = await muntin.focusedId();
  await runScript(muntin, `seq 200; echo 'one 漢字😀 two.three'; seq 60; echo end`);
  await expect(muntin.screen()).toContainText('end');
  const copies = async (keys: string, text: string) => {
    await page.keyboard.type(keys);
    await expect.poll(() => readClipboard(muntin)).toBe(text);
  };
  await pressDefault(page, 'pane.copyMode');
  await expect(page.locator('.copy-mode-bar')).toContainText('Copy mode');
  await copies('?one\nwvlly', '漢字😀');
  await page.keyboard.press('Control+b');
  await copies('[?two\nvEy', 'two.three');
  await pressDefault(page, 'pane.copyMode');
  await page.keyboard.type('?one\njV');
  // The scrollback is full, so this moves every row.
  await muntin.cli('send', pane, 'seq 501 520', '--enter');
  await muntin.waitFor(pane, '^520$');
  await copies('2j\n', '1\n2\n3');
  await expect(muntin.screen()).toContainText('520');

  // Kitty keys, with releases.
  const input = await record(muntin, pane, '\\e[>3u');
  await pressDefault(page, 'pane.copyMode');
  await page.keyboard.type('xkg');
  await page.keyboard.insertText('字');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.type('q');
  await page.keyboard.press('Escape');
  await expect.poll(input).toBe('\x1b[27u\x1b[27;1:3u');

  // Neither mode outlives its pane.
  for (const id of ['pane.copyMode', 'pane.find'] as const) {
    await pressDefault(page, 'pane.splitRight');
    await expect(page.locator('[data-pane]')).toHaveCount(2);
    await expect(muntin.screen()).toContainText('$');
    await pressDefault(page, id);
    await page.keyboard.type('$');
    await expect(page.locator('.cell-layer > *').first()).toBeVisible();
    await muntin.cli('close', await muntin.focusedId());
    await expect(page.locator('[data-pane]')).toHaveCount(1);
  }
  await page.keyboard.insertText('字');
  await expect.poll(input).toMatch(/字$/);
});

test('a reader keeps their place through redraws, floods and resizes', async ({ muntin }) => {
  muntin.writeSettings({ scrollback: 1000 });
  const page = await muntin.launch();
  await runScript(
    muntin,
    String.raw`text() { seq -f "$1 %g ${'-'.repeat(90)}" 300; }
    after() { until [ -e ~/$1 ]; do sleep 0.02; done; }
    text old; after redraw
    printf '\e[?2026h\e[2J\e[H\e[3J'; text new; printf '\e[?2026l'; after flood
    seq 50; yes $'\e[Gbusy\e[A' | head -n 1000000; echo; echo calm`,
  );
  const go = (name: string) => writeFileSync(path.join(muntin.userHome, name), '');
  const top = async () => (await muntin.screenLines())[0].split(' ', 2).join(' ');
  await expect(muntin.screen()).toContainText('old 300');
  await page.keyboard.press('Shift+PageUp');
  await expect(muntin.screen()).not.toContainText('old 300');
  const place = (await top()).replace('old', 'new');
  go('redraw');
  await expect.poll(top).toBe(place);
  // The scroll bar has followed, so paging goes on from here.
  await page.keyboard.press('Shift+PageUp');
  await expect.poll(top).not.toBe(place);
  await page.keyboard.press('Shift+PageDown');
  await expect.poll(top).toBe(place);

  // A window that is stalled falls behind, and is sent snapshots.
  const pane = await muntin.focusedId();
  const debug = await page.context().newCDPSession(page);
  await debug.send('Debugger.enable');
  const paused = new Promise((resolve) => debug.once('Debugger.paused', resolve));
  const stalled = debug.send('Runtime.evaluate', { expression: 'debugger' });
  await paused;
  go('flood');
  await muntin.waitFor(pane, 'calm');
  await debug.send('Debugger.resume');
  await stalled;

  await muntin.cli('new', '--right', pane);
  await expect(page.locator('[data-pane]')).toHaveCount(2);
  await muntin.pane(pane).click();
  await expect(muntin.pane(pane)).toHaveAttribute('data-focused', 'true');
  await expect.poll(async () => (await muntin.screenLines(pane))[1]).toMatch(/^-+$/);
  expect(await top()).toBe(place);
  await page.keyboard.press('Enter');
  await expect(muntin.screen(pane)).toContainText('busy');
});
