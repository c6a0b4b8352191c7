import { expect } from './fixtures/app';
import { test } from './fixtures/display';
import { record } from './fixtures/recorder';

/** X's numbers for keys, by what a US keyboard has there. xdotool would remap for a name. */
// prettier-ignore
const KEY = {
  ctrl: 37, shift: 50, altGr: 108, space: 65, two: 11, e: 26, s: 39, h: 43, c: 54, v: 55, x: 53,
  bracket: 34, slash: 61, escape: 9, enter: 36,
};
const KITTY = String.raw`\033[>1u`;

async function start(muntin, display, layout) {
  // The keyboard that xdotool types on takes its layout with its first key.
  await display.xdotool('key', KEY.shift);
  await display.run('setxkbmap', ...layout);
  const page = await muntin.launch();
  await expect(() => display.xdotool('getactivewindow')).toPass();
  const press = (...keys) =>
    display.xdotool(
      ...keys.flatMap((key) => ['keydown', KEY[key]]),
      ...keys.toReversed().flatMap((key) => ['keyup', KEY[key]]),
    );
  return { page, press, pane: await muntin.focusedId() };
}

test('a Russian layout copies, pastes and interrupts', async ({ muntin, display }) => {
  const { page, press, pane } = await start(muntin, display, ['ru']);
  await muntin.cli('send', pane, 'clear; echo word$((6*7)); cat', '--enter');
  await expect.poll(async () => (await muntin.screenLines())[0]).toBe('word42');
  await page.locator('.xterm-screen').dblclick({ position: { x: 10, y: 8 } });
  await press('ctrl', 'shift', 'c');
  await press('c');
  await press('ctrl', 'shift', 'v');
  await press('ctrl', 'c');
  await expect
    .poll(async () => (await muntin.screenLines()).slice(1, 3))
    .toEqual(['сword42^C', '$']);

  const input = await record(muntin, pane, KITTY);
  await press('ctrl', 'c');
  await expect.poll(input).toBe('\x1b[99;5u');
  await press('ctrl', 'shift', 'slash');
  await expect(page.getByRole('dialog', { name: 'Keys' })).toBeVisible();
});

test('AltGr types its character with kitty keys on', async ({ muntin, display }) => {
  muntin.writeSettings({ keys: { 'ctrl+alt+s': 'tab.new' } });
  const { press, pane } = await start(muntin, display, ['us', '-variant', 'altgr-intl']);
  const input = await record(muntin, pane, KITTY);
  await press('altGr', 's');
  await press('altGr');
  await press('x');
  await expect.poll(input).toBe('ßx');
});

test('French dead keys compose', async ({ muntin, display }) => {
  const { press, pane } = await start(muntin, display, ['fr']);
  const input = await record(muntin, pane, KITTY);
  await press('altGr', 'two');
  await press('space');
  await press('bracket');
  await press('e');
  await press('bracket');
  await press('space');
  await press('x');
  // In newer layout data the tilde is no dead key, and the space is typed too.
  await expect.poll(input).toMatch(/^~ ?ê\^x$/);
});

test('Dvorak goes by the letter', async ({ muntin, display }) => {
  const { page, press, pane } = await start(muntin, display, ['us', '-variant', 'dvorak']);
  const input = await record(muntin, pane, KITTY);
  // Dvorak has K where US has V, and D where it has H.
  await press('ctrl', 'shift', 'v');
  await expect.poll(input).toBe('\x1b[107;6u');
  await press('ctrl', 'shift', 'h');
  await expect(page.locator('[data-pane]')).toHaveCount(2);
});
