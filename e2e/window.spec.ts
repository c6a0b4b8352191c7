import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, isAlive, test } from './fixtures/app';

test('tabs, splits, focus and close work from the keyboard, and typing follows', async ({
  muntin,
}) => {
  const page = await muntin.launch();
  const first = await muntin.focusedId();
  // No waiting between a key and what is typed after it, as with a quick typist.
  const pressThenMark = async (key: string, word: string) => {
    await page.keyboard.press(key);
    await muntin.typeLine(`echo ${word}-$MUNTIN_PANE`);
    await expect(muntin.screen()).toContainText(new RegExp(`${word}-[a-z]`));
    const id = await muntin.focusedId();
    await expect(muntin.screen()).toContainText(`${word}-${id}`);
    return id;
  };

  const right = await pressThenMark('Control+Shift+D', 'right');
  const below = await pressThenMark('Control+Shift+E', 'below');
  const [a, b, c] = await Promise.all(
    [first, right, below].map((id) => muntin.pane(id).boundingBox()),
  );
  expect(b.x).toBe(a.x + a.width);
  expect([c.x, c.y]).toEqual([b.x, b.y + b.height]);

  expect(await pressThenMark('Control+Shift+ArrowLeft', 'left')).toBe(first);
  expect(await pressThenMark('Control+Shift+ArrowRight', 'back')).toBe(below);
  expect(await pressThenMark('Control+Shift+ArrowUp', 'up')).toBe(right);
  expect(await pressThenMark('Control+Shift+ArrowDown', 'down')).toBe(below);

  const second = await pressThenMark('Control+Shift+T', 'tab');
  await expect(page.getByRole('tab')).toHaveCount(2);
  expect(await pressThenMark('Alt+1', 'one')).toBe(below);
  expect(await pressThenMark('Control+Tab', 'next')).toBe(second);

  const { pid } = await muntin.listing(second);
  expect(await pressThenMark('Control+Shift+W', 'closed')).toBe(below);
  await expect(page.getByRole('tab')).toHaveCount(1);
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test('a shell starts at the size it is shown at, and closes its pane on a clean exit', async ({
  muntin,
}) => {
  writeFileSync(path.join(muntin.userHome, '.bashrc'), 'echo "size $(stty size)"\n');
  const page = await muntin.launch();
  await expect(muntin.screen()).toContainText(/size \d/);
  const [{ cols, rows }] = await muntin.ls();
  expect(await muntin.screenLines()).toHaveLength(rows);
  expect(await muntin.screenLines()).toContain(`size ${rows} ${cols}`);

  await muntin.typeLine('exit 3');
  await expect(page.getByText('Exited with code 3.')).toBeVisible();
  await page.getByRole('button', { name: 'Restart' }).click();
  await expect(page.getByText('Exited with code 3.')).toBeHidden();
  await muntin.typeLine('exit');
  await expect(page.getByText('No panes are open')).toBeVisible();
});

const PROGRAMS = [
  {
    argv: ['vim', '-u', 'NONE', '-N', 'numbers'],
    fits: (lines) => lines.at(-2) === `${lines.length - 1}`,
  },
  { argv: ['less', 'numbers'], fits: (lines) => lines.at(-2) === `${lines.length - 1}` },
  {
    argv: ['top'],
    fits: (lines, cols) =>
      lines[0].startsWith('top -') &&
      lines.some((line) => /^ +PID USER/.test(line)) &&
      lines.every((line) => line.length <= cols),
  },
];

for (const { argv, fits } of PROGRAMS) {
  test(`${argv[0]} works and follows a resize`, async ({ muntin }) => {
    writeFileSync(
      path.join(muntin.userHome, 'numbers'),
      Array.from({ length: 200 }, (_, i) => `${i + 1}\n`).join(''),
    );
    const page = await muntin.launch();
    const id = await muntin.cli('new', '--', ...argv);
    const drawnToFit = async () => {
      const { cols, rows } = await muntin.listing(id);
      const lines = await muntin.screenLines(id);
      const same = lines.join('\n').trimEnd() === (await muntin.cli('read', id));
      return same && lines.length === rows && fits(lines, cols);
    };
    await expect.poll(drawnToFit).toBe(true);

    for (const [width, height] of [
      [640, 400],
      [1100, 700],
    ]) {
      const before = await muntin.listing(id);
      await muntin.electron.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(...size),
        [width, height],
      );
      await expect.poll(async () => (await muntin.listing(id)).rows).not.toBe(before.rows);
      await expect.poll(drawnToFit).toBe(true);
    }
    await muntin.typeLine(argv[0] === 'vim' ? ':q' : 'q');
    await expect(page.getByText('Exited with code 0.')).toBeVisible();
  });
}

test('after a flood the window has the same history as the mirror', async ({ muntin }) => {
  const page = await muntin.launch();
  await muntin.typeLine('seq 1 2000000; echo end-$((1+1))');
  await expect(muntin.screen()).toContainText('end-2');
  await expect(async () => {
    await page.keyboard.press('Shift+PageUp');
    expect(await muntin.screenLines()).not.toContain('end-2');
  }).toPass();
  const lines = (await muntin.screenLines()).map(Number);
  expect(lines).toEqual(lines.map((_, index) => lines[0] + index));
});

test('copy and paste go through the clipboard', async ({ muntin }) => {
  const page = await muntin.launch();
  await muntin.typeLine('clear; echo sauté$((6*7))');
  await expect.poll(async () => (await muntin.screenLines())[0]).toBe('sauté42');
  await muntin
    .focusedPane()
    .locator('.xterm-screen')
    .dblclick({ position: { x: 10, y: 8 } });
  await page.keyboard.press('Control+Shift+C');
  await expect
    .poll(() => muntin.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('sauté42');
  await page.keyboard.press('Control+Shift+V');
  await expect.poll(async () => (await muntin.screenLines())[1]).toBe('$ sauté42');
});
