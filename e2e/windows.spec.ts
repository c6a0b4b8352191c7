import { expect } from './fixtures/app';
import { closeLastWindow } from './fixtures/close-window';
import { test } from './fixtures/display';
import { pressDefault } from './fixtures/keys';

test('windows keep their places across a quit, and closing one ends no pane', async ({
  muntin,
  display,
}) => {
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  const opening = muntin.electron.waitForEvent('window');
  await pressDefault(page, 'window.new');
  const other = await opening;
  const second = (await other.locator('[data-pane]').getAttribute('data-pane'))!;
  await muntin.cli('rename', first, 'one');
  await muntin.cli('rename', second, 'two');
  const windows = () =>
    muntin.electron.evaluate(({ BrowserWindow }) =>
      Object.fromEntries(
        BrowserWindow.getAllWindows().map((each) => [
          each.getTitle().split(' ')[0],
          each.isMaximized() ? 'maximized' : each.getBounds(),
        ]),
      ),
    );
  const find = (name: string) => display.xdotool('search', '--sync', '--name', `^${name} `);
  const focused = async () => (await muntin.ls()).find((pane) => pane.focused)?.name;
  await expect.poll(focused).toBe('two');
  await display.xdotool('windowactivate', '--sync', await find('one'));
  await expect.poll(focused).toBe('one');
  await muntin.cli('focus', 'two');
  await expect.poll(() => display.xdotool('getactivewindow', 'getwindowname')).toMatch(/^two/);

  await display.xdotool('windowsize', '--sync', await find('two'), 700, 500);
  await display.xdotool('windowmove', '--sync', await find('two'), 300, 200);
  await muntin.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((each) => each.getTitle().startsWith('one'))!
      .maximize(),
  );
  await expect.poll(windows).toMatchObject({ one: 'maximized', two: { width: 700 } });
  const places = await windows();
  const panes = (await muntin.ls()).map(({ id, pid }) => ({ id, pid }));
  const front = await focused();

  await muntin.cli('quit');
  await muntin.launch();
  await expect.poll(windows).toEqual(places);
  await expect.poll(focused).toBe(front);
  // They are listed from the bottom up.
  const stack = () => display.xdotool('search', '--onlyvisible', '--name', '^(one|two) ');
  await expect.poll(stack).toBe(`${await find('one')}\n${await find('two')}`);
  expect(await display.xdotool('getactivewindow')).toBe(await find(front!));

  const closeOne = () =>
    muntin.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]!.close());
  for (const left of [1, 0]) {
    await (left > 0 ? closeOne() : closeLastWindow(muntin));
    await expect.poll(async () => (await muntin.status()).windows).toBe(left);
    const now = await muntin.ls();
    expect(new Set(now.map((pane) => pane.window)).size).toBe(1);
    expect(now.map(({ id, pid }) => ({ id, pid }))).toEqual(expect.arrayContaining(panes));
  }

  await muntin.cli();
  await expect.poll(() => muntin.electron.windows().length).toBe(1);
  const [again] = muntin.electron.windows();
  await expect(again!.getByRole('tab')).toHaveCount(2);
  await pressDefault(again!, 'window.new');
  await expect.poll(async () => (await muntin.status()).windows).toBe(2);
  await muntin.cli('close', (await muntin.ls()).find((pane) => pane.name === null)!.id);
  await expect.poll(() => muntin.electron.windows().length).toBe(1);
});

test('what is typed straight after a new window goes to it, whole', async ({ muntin, display }) => {
  await muntin.launch();
  const first = await muntin.focusedId();
  await expect(muntin.screen()).toContainText('$');
  const letters = 'abcdefghijklmnopqrstuvwxyz'.repeat(2);
  // The first page is slow to pass on what it holds, as on a busy machine.
  await muntin.page.evaluate(() => {
    const real = window.setTimeout.bind(window);
    window.setTimeout = (run, ms = 0, ...args) => real(run, Math.max(ms, 2500), ...args);
  });
  await display.xdotool('key', 'ctrl+alt+shift+n', 'type', '--delay', 60, `echo ${letters}\n`);
  await expect.poll(async () => (await muntin.ls()).length).toBe(2);
  await muntin.waitFor((await muntin.ls()).find(({ id }) => id !== first).id, `^${letters}$`);
  expect(await muntin.cli('read', first)).toBe('$');
});

test('restarting a busy pane asks first, and y answers', async ({ muntin }) => {
  const page = await muntin.launch();
  const id = await muntin.cli('new', '--', 'sleep', '999');
  const { pid } = await muntin.listing(id);
  await pressDefault(page, 'palette.open');
  await muntin.typeLine('restart pane');
  await expect(page.getByRole('alertdialog')).toContainText('sleep');
  expect((await muntin.listing(id)).pid).toBe(pid);
  await page.keyboard.press('y');
  await expect.poll(async () => (await muntin.listing(id)).pid ?? pid).not.toBe(pid);
});
