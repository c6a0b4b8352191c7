import { expect, test } from './fixtures/app';
import { pressDefault } from './fixtures/keys';
import { pointAt, readClipboard, runScript } from './fixtures/screen';

test('a hidden tab gives up its view, but no history, place or selection', async ({ muntin }) => {
  const page = await muntin.launch();
  const viewOf = (pane: string) => muntin.pane(pane).locator('.xterm');
  const print = async (script: string, last: string) => {
    await runScript(muntin, script);
    await expect(muntin.screen()).toContainText(last);
    return muntin.focusedId();
  };
  const open = async (command: 'tab.new' | 'pane.splitRight') => {
    const before = await muntin.focusedId();
    await pressDefault(page, command);
    await expect(muntin.focusedPane()).not.toHaveAttribute('data-pane', before);
  };

  const read = await print('seq 300; echo read-end', 'read-end');
  await page.keyboard.press('Shift+PageUp');
  await expect(muntin.screen()).not.toContainText('read-end');
  const place = await muntin.screenLines();

  await open('tab.new');
  const selected = await print('echo chosen', 'chosen');
  const { x, y } = await pointAt(muntin, 'chosen');
  await page.mouse.dblclick(x, y);

  await open('tab.new');
  const long = await print(`seq -f 'line %g of a long log' 5000; echo long-end`, 'long-end');
  await open('pane.splitRight');
  const busy = await print('echo busy-start', 'busy-start');

  await open('tab.new');
  await muntin.cli('send', busy, 'seq 100000; echo busy-$((1+1))', '--enter');
  await expect(viewOf(busy)).toHaveCount(0);
  await open('tab.new');
  await expect(viewOf(long)).toHaveCount(0);
  await muntin.waitFor(busy, 'busy-2');

  await muntin.cli('focus', busy);
  await expect(muntin.screen(busy)).toContainText('busy-2');
  await expect(muntin.screen(long)).toContainText('long-end');
  await muntin.cli('focus', long);
  await expect(muntin.focusedPane()).toHaveAttribute('data-pane', long);
  await pressDefault(page, 'pane.find');
  await page.keyboard.insertText('of a long log');
  await expect(page.getByRole('search')).toContainText('of 5000');
  await page.keyboard.press('Escape');

  await muntin.cli('focus', read);
  await expect.poll(() => muntin.screenLines(read)).toEqual(place);
  await muntin.cli('focus', selected);
  await expect(muntin.focusedPane()).toHaveAttribute('data-pane', selected);
  await pressDefault(page, 'edit.copy');
  await expect.poll(() => readClipboard(muntin)).toBe('chosen');
});

test('a tab far out of sight keeps its place, and shows its news when reached', async ({
  muntin,
}, info) => {
  muntin.writeSettings({ shell: { program: '/bin/sh' }, keys: { f6: 'tab.focusStrip' } });
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  await muntin.typeLine('seq 300; echo end-$((1+1))');
  await expect(muntin.screen()).toContainText('end-2');
  await page.keyboard.press('Shift+PageUp');
  await expect(muntin.screen()).not.toContainText('end-2');
  const place = await muntin.screenLines();

  const tabs = page.getByRole('tab');
  for (let count = 2; count <= 30; count++) {
    await pressDefault(page, 'tab.new');
    await expect(tabs).toHaveCount(count);
  }
  await expect(muntin.pane(first)).toHaveCount(0);
  await expect(tabs.first()).toBeEmpty();
  await muntin.cli('rename', first, 'renamed afar');

  await page.keyboard.press('F6');
  await expect(tabs.last()).toBeFocused();
  await page.keyboard.press('Home');
  await expect(tabs.first()).toHaveText('renamed afar');
  await page.keyboard.press('Enter');
  await expect.poll(() => muntin.screenLines(first)).toEqual(place);
  await page.screenshot({ path: info.outputPath('far.png') });
});
