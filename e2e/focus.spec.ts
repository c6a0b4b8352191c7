import { mergeTests } from '@playwright/test';
import { expect } from './fixtures/app';
import { test as withCodex } from './fixtures/codex';
import { test as withDisplay } from './fixtures/display';
import { pressDefault } from './fixtures/keys';
import { record } from './fixtures/recorder';
import { stallMain } from './fixtures/slow-main';

const test = mergeTests(withCodex, withDisplay);

async function drag(page, pane, onto) {
  const [from, to] = await Promise.all(
    [pane, onto].map((id) => page.locator(`[data-pane="${id}"]`).boundingBox()),
  );
  await page.mouse.move(from.x + 120, from.y + 12);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2, { steps: 4 });
  await page.mouse.up();
}

test('typing follows the focus through keys, clicks, dialogs and a reload', async ({ muntin }) => {
  const page = await muntin.launch();
  await pressDefault(page, 'pane.splitRight');
  await pressDefault(page, 'pane.splitDown');
  await expect(page.locator('[data-pane]')).toHaveCount(3);
  const ids = (await muntin.ls()).map(({ id }) => id);
  const inputs = await Promise.all(ids.map((id) => record(muntin, id)));
  const expected = ['', '', ''];
  const allArrived = () => expect.poll(() => inputs.map((input) => input())).toEqual(expected);
  const steps = [
    [() => pressDefault(page, 'pane.focusNext'), 0],
    [() => pressDefault(page, 'pane.focusPrevious'), 2],
    [() => pressDefault(page, 'pane.focusUp'), 1],
    [() => pressDefault(page, 'pane.focusLast'), 2],
    [() => pressDefault(page, 'pane.focusLeft'), 0],
    [() => pressDefault(page, 'pane.focusRight'), 2],
    [() => pressDefault(page, 'pane.focusByNumber').then(() => page.keyboard.press('2')), 1],
    [() => page.getByRole('tab').click(), 1],
    [() => muntin.pane(ids[0]).click({ position: { x: 120, y: 12 } }), 0],
    [() => page.evaluate(() => document.activeElement.blur()), 0],
    [() => page.getByRole('tab').focus(), 0],
    [() => pressDefault(page, 'help.keys').then(() => page.keyboard.press('Escape')), 0],
    [() => drag(page, ids[2], ids[1]), 2],
    [() => pressDefault(page, 'pane.focusLeft'), 0],
    // Keys that wait for the focus to move wait in the page.
    [() => allArrived().then(() => page.reload()), 0],
  ];
  for (const [index, [act, pane]] of steps.entries()) {
    await act();
    await page.keyboard.type(`S${index} `);
    expected[pane] += `S${index} `;
  }
  await allArrived();
});

test('a click does not overtake keys that wait for a slow command', async ({ muntin }) => {
  const page = await muntin.launch();
  await pressDefault(page, 'pane.splitRight');
  await pressDefault(page, 'pane.splitDown');
  await expect(page.locator('[data-pane]')).toHaveCount(3);
  const ids = (await muntin.ls()).map(({ id }) => id);
  const inputs = await Promise.all(ids.map((id) => record(muntin, id)));

  const resume = await stallMain(page);
  await pressDefault(page, 'pane.focusLeft');
  await page.keyboard.type('left');
  await muntin.pane(ids[1]).click();
  await page.keyboard.type('top');
  // This one still looks focused.
  await muntin.pane(ids[2]).click();
  await page.keyboard.type('bottom');
  await resume();
  await expect.poll(() => inputs.map((input) => input())).toEqual(['left', 'top', 'bottom']);

  // An input method's text waits its turn too, as does the key that ends a composition.
  const ime = await page.context().newCDPSession(page);
  const compose = (text: string) =>
    ime.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  const resumeAgain = await stallMain(page);
  await pressDefault(page, 'pane.focusLeft');
  await page.keyboard.type(' a');
  await compose('に');
  await ime.send('Input.insertText', { text: '日本' });
  await page.keyboard.type('b');
  await compose('한');
  await page.keyboard.press('Enter');
  await ime.send('Input.insertText', { text: '한' });
  await resumeAgain();
  await expect
    .poll(() => inputs.map((input) => input()))
    .toEqual(['left a日本b한\r', 'top', 'bottom']);
});

test('typing follows a switch of windows', async ({ muntin, display }) => {
  const page = await muntin.launch();
  const activeWindow = () => display.xdotool('getactivewindow').catch(() => '');
  await expect.poll(activeWindow).not.toBe('');
  const first = await activeWindow();
  const input = await record(muntin, await muntin.focusedId());
  const opened = muntin.electron.waitForEvent('window');
  await pressDefault(page, 'window.new');
  const rows = (await opened).locator('.xterm-rows');
  await expect(rows).toContainText('$');
  await expect.poll(async () => [first, ''].includes(await activeWindow())).toBe(false);
  await display.xdotool('type', 'there');
  await expect(rows).toContainText('$ there');

  await page.evaluate(() => document.activeElement.blur());
  await display.xdotool('windowactivate', '--sync', first);
  await display.xdotool('type', 'back');
  await expect.poll(input).toBe('back');
});

test('a pane past the ninth is focused by two digits', async ({ muntin }) => {
  test.slow();
  const page = await muntin.launch();
  const split = (side, pane) => muntin.cli('new', side, pane, '--', 'cat');
  const top = [await muntin.focusedId()];
  top.push(await split('--right', top[0]));
  top.splice(1, 0, await split('--right', top[0]));
  top.push(await split('--right', top[2]));
  const columns = await Promise.all(
    top.map(async (pane) => {
      const middle = await split('--down', pane);
      return [pane, middle, await split('--down', middle)];
    }),
  );
  const ids = columns.flat();
  const numbers = page.locator('.pane-numbers span:visible');

  await pressDefault(page, 'pane.focusByNumber');
  await expect(numbers).toHaveCount(12);
  for (const [keys, number] of [
    ['11', 11],
    ['4', 4],
    ['1\n', 1],
    ['12', 12],
    ['1', 1],
  ]) {
    await pressDefault(page, 'pane.focusByNumber');
    await page.keyboard.type(keys);
    await expect.poll(() => muntin.focusedId()).toBe(ids[number - 1]);
    await expect(numbers).toHaveCount(0);
  }
});

test('keys typed before a composer exists arrive in it, and answer nothing', async ({
  muntin,
  scriptCodex,
}) => {
  const model = await scriptCodex(({ results }) => [
    results.length > 0 ? { say: ['Left alone.'] } : { run: 'touch note', ask: 'It writes.' },
  ]);
  const page = await muntin.launch();
  const shell = await record(muntin, await muntin.focusedId());
  const composer = page.getByRole('textbox', { name: 'Message' });

  await pressDefault(page, 'tab.broadcast');
  await pressDefault(page, 'pane.newAgent');
  await page.keyboard.type('Hi, x');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('é\n\nnext');
  await expect(composer).toHaveValue('next');
  const approval = page.getByRole('region', { name: 'Approval' });
  await expect(approval).toContainText('Ctrl+Shift+N');
  await expect(approval).toHaveAttribute('aria-busy', 'false');
  expect(model.prompts[0].message).toBe('Hi, é');

  // The field holds text, so this selects a word and the focus stays.
  await pressDefault(page, 'pane.focusLeft');
  await pressDefault(page, 'edit.copy');
  await expect
    .poll(() => muntin.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('next');
  await page.keyboard.press('End');

  await pressDefault(page, 'pane.focusNext');
  await page.keyboard.type('to the shell');
  await pressDefault(page, 'agent.allow');
  await pressDefault(page, 'pane.focusLast');
  await page.keyboard.type(' one');
  await expect(composer).toHaveValue('next one');
  await expect.poll(shell).toBe('to the shell');
  await expect(approval).toBeVisible();

  const transcript = page.getByRole('log', { name: 'Transcript' });
  await transcript.click();
  await page.keyboard.type('!');
  await expect(composer).toHaveValue('next one!');
  await pressDefault(page, 'agent.deny');
  await expect(approval).toBeHidden();
});
