import { expect, test } from './fixtures/app';
import { openShells, pointOf } from './fixtures/arrangement';
import { pressDefault } from './fixtures/keys';

test('splits resize by key and by separator, zoom, and keep a minimum size', async ({ muntin }) => {
  const page = await muntin.launch();
  const shells = await openShells(muntin, { a: null, b: ['right', 'a'], c: ['down', 'b'] });
  const { a, b, c } = shells.ids;
  const box = async (id) => (await muntin.pane(id).boundingBox())!;
  const start = await box(c);
  const expectCorner = (dx, dy) =>
    expect.poll(() => box(c)).toMatchObject({ x: start.x + dx, y: start.y + dy });

  await pressDefault(page, 'pane.resizeLeft');
  await pressDefault(page, 'pane.resizeUp');
  await expectCorner(-32, -32);
  await pressDefault(page, 'pane.equalize');
  await expectCorner(0, 0);
  await pressDefault(page, 'pane.resizeRight');
  await pressDefault(page, 'pane.resizeDown');
  await expectCorner(32, 32);

  const bar = page.getByRole('separator', { name: 'Resize columns' });
  const grip = () => pointOf(bar, 0.5, 0.2);
  await bar.dblclick({ position: { x: 3, y: 100 } });
  await expectCorner(0, 0);
  await expect(bar).toHaveAttribute('aria-valuenow', '50');

  const from = await grip();
  const hold = async (x) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(x, from.y, { steps: 3 });
  };
  await hold(from.x + 200);
  await expectCorner(200, 0);
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await expectCorner(0, 0);
  await hold(2);
  await page.mouse.up();
  await expect.poll(async () => (await box(a)).width).toBe(100);
  await expect.poll(async () => (await muntin.listing(a)).cols).toBeLessThan(12);

  const refusal = await muntin.try(['new', '--right', 'a']);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*no room.*\n$/) });
  await muntin.pane(a).click();
  await pressDefault(page, 'pane.splitRight');
  await expect(page.locator('.toast')).toContainText('no room');

  await bar.focus();
  await page.keyboard.press('ArrowRight');
  await expect.poll(async () => (await box(a)).width).toBe(116);
  await page.keyboard.press('Enter');
  await expectCorner(0, 0);

  await muntin.pane(b).click();
  await pressDefault(page, 'pane.zoom');
  await shells.expectShape('bbbb/bbbb');
  await expect(page.getByRole('button', { name: 'Zoomed, 2 hidden' })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('zoomed.png') });
  await pressDefault(page, 'pane.focusLeft');
  await shells.expectShape('aabb/aacc');
  await shells.expectScreens('abc');
  await shells.expectSameProcesses();

  await muntin.pane(c).locator('.pane-name').dblclick();
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('c');
});

test('every drag has a command, and presets rearrange a tab', async ({ muntin }) => {
  const steps = [
    ['pane.swapLeft', 'ccbb/ccaa'],
    ['pane.moveDown', 'bbbb/cccc'],
    ['layout.evenColumns', 'baac/baac'],
    ['layout.next', 'bbbb/cccc'],
    ['layout.mainAndStack', 'cccb/ccca'],
    ['layout.grid', 'ccbb/aaaa'],
    ['pane.swapNext', 'bbcc/aaaa'],
    ['pane.moveToNewTab', 'cccc/cccc'],
  ];
  const others = [
    'tab.joinPrevious',
    'pane.moveToNewWindow',
    'tab.moveToNextWindow',
    'pane.moveToPreviousTab',
  ];
  const bound = [...steps.map(([id]) => id), ...others];
  muntin.writeSettings({ keys: Object.fromEntries(bound.map((id, at) => [`f${at + 1}`, id])) });
  const page = await muntin.launch();
  const shells = await openShells(muntin, { a: null, b: ['right', 'a'], c: ['down', 'b'] });
  const run = (id, on = page) => on.keyboard.press(`F${bound.indexOf(id) + 1}`);
  for (const [id, shape] of steps) {
    await run(id);
    await shells.expectShape(shape);
  }
  const tabs = page.getByRole('tab');
  await pressDefault(page, 'tab.moveLeft');
  await expect(tabs.first()).toHaveAttribute('aria-selected', 'true');
  await pressDefault(page, 'tab.moveRight');
  await expect(tabs.last()).toHaveAttribute('aria-selected', 'true');
  await run('tab.joinPrevious');
  await shells.expectShape('bbcc/aacc');

  const opened = muntin.electron.waitForEvent('window');
  await run('pane.moveToNewWindow');
  const second = await opened;
  await shells.expectScreens('c', second);
  // The window closes between the key's press and its release.
  await run('tab.moveToNextWindow', second).catch(() => {});
  await shells.expectShape('cccc/cccc');
  await run('pane.moveToPreviousTab');
  await shells.expectShape('bbcc/aacc');
  await shells.expectScreens('abc');
  await shells.expectSameProcesses();
});

test('a shrinking window keeps every pane at the minimum size', async ({ muntin }) => {
  const page = await muntin.launch();
  for (let count = 0; count < 3; count++) await pressDefault(page, 'pane.splitRight');
  await expect(page.locator('[data-pane]')).toHaveCount(4);
  const widths = () =>
    page
      .locator('[data-pane]')
      .evaluateAll((panes) => panes.map((pane) => pane.getBoundingClientRect().width));
  const window = await muntin.electron.browserWindow(page);
  const before = await widths();
  const [width, height] = await window.evaluate((each) => each.getSize());
  await window.evaluate((each) => each.setSize(500, 400));
  await expect.poll(async () => Math.max(...(await widths()))).toBeLessThan(250);
  expect(Math.min(...(await widths()))).toBe(100);
  await window.evaluate((each, size) => each.setSize(...size), [width, height]);
  await expect.poll(widths).toEqual(before);

  await pressDefault(page, 'pane.equalize');
  await pressDefault(page, 'pane.splitRight');
  await expect.poll(() => window.evaluate((each) => each.getMinimumSize()[0])).toBe(500);
});
