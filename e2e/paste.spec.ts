import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, type Muntin } from './fixtures/app';
import { test } from './fixtures/display';
import { pressDefault } from './fixtures/keys';
import { record } from './fixtures/recorder';
import { pointAt, runScript } from './fixtures/screen';

async function paste(muntin: Muntin, text: string) {
  await muntin.electron.evaluate(({ clipboard }, all) => clipboard.writeText(all), text);
  await pressDefault(muntin.page, 'edit.paste');
}

// Ctrl+T saves the line being edited, and empties it.
const MEASURE = {
  bash: `PS1='ready$ '; bind -x '"\\C-t": printf %s "$READLINE_LINE" > ~/line; READLINE_LINE='`,
  zsh: `PS1='ready$ '; m() { printf %s "$BUFFER" > ~/line; BUFFER= }; zle -N m; bindkey ^T m`,
};

for (const shell of ['bash', 'zsh'] as const) {
  test(`a paste at a ${shell} prompt is whole, and nothing runs`, async ({
    muntin,
    display: _,
  }) => {
    // Shells read a byte at a time: 5 MB costs bash ten seconds of CPU, and would cost zsh twenty.
    test.setTimeout(300_000);
    writeFileSync(path.join(muntin.userHome, `.${shell}rc`), MEASURE[shell]);
    muntin.env.SHELL = `/bin/${shell}`;
    const page = await muntin.launch();
    await expect(muntin.screen()).toContainText('ready$');
    const line = path.join(muntin.userHome, 'line');
    writeFileSync(line, '');
    const large = `touch ran #${'x'.repeat(988)}\n`.repeat(shell === 'bash' ? 5000 : 500);
    for (const text of ['touch ran\n'.repeat(3), 'a\x1b[201~\x03\ntouch ran\n', large]) {
      await paste(muntin, text);
      await page.keyboard.press('Control+t');
      const shown = text.replace('\x1b', '␛').replace('\x03', '␃');
      await expect.poll(() => readFileSync(line, 'utf8') === shown, { timeout: 0 }).toBe(true);
    }
    expect(existsSync(path.join(muntin.userHome, 'ran'))).toBe(false);
  });
}

test('5 MB arrive as one bracketed paste', async ({ muntin, display: _ }) => {
  await muntin.launch();
  const input = await record(muntin, await muntin.focusedId(), '\\e[?2004h');
  const text = Array.from({ length: 5000 }, (__, i) => `${i} é`.padEnd(999, 'x')).join('\n');
  await paste(muntin, text);
  await expect.poll(() => input().slice(-6)).toBe('\x1b[201~');
  expect(input() === `\x1b[200~${text.replaceAll('\n', '\r')}\x1b[201~`).toBe(true);
});

test('a paste that would run asks first, for a broadcast too', async ({ muntin, display: _ }) => {
  const page = await muntin.launch();
  const plain = await record(muntin, await muntin.focusedId());
  const dialog = page.getByRole('alertdialog');
  await paste(muntin, 'not\nthis');
  await expect(dialog).toContainText('Paste 2 lines?');
  await expect(dialog.locator('code')).toHaveText('not\nthis');
  await page.keyboard.press('Enter');

  await pressDefault(page, 'pane.splitRight');
  await expect(page.locator('[data-pane]')).toHaveCount(2);
  const bracketed = await record(muntin, await muntin.focusedId(), '\\e[?2004h');
  await pressDefault(page, 'tab.broadcast');
  await paste(muntin, 'a\x03\nb');
  await expect(dialog).toContainText('broadcasts');
  await dialog.getByRole('button', { name: 'Paste' }).click();
  await expect.poll(plain).toBe('a␃\rb');
  await expect.poll(bracketed).toBe('\x1b[200~a␃\rb\x1b[201~');

  muntin.writeSettings({ warnOnPaste: false, font: { size: 15 } });
  await expect(muntin.screen()).toHaveCSS('font-size', '15px');
  await paste(muntin, '\nc');
  await expect.poll(plain).toBe('a␃\rb\rc');
});

test('a middle click pastes the selection once', async ({ muntin, display }) => {
  const page = await muntin.launch();
  const left = await muntin.focusedId();
  await runScript(muntin, `stty raw -echo; printf '\\n chosen words'; exec cat > /dev/null`);
  const origin = await muntin.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].getContentBounds(),
  );
  const click = ({ x, y }, ...how: (string | number)[]) =>
    display.xdotool(
      'mousemove',
      Math.round(origin.x + x),
      Math.round(origin.y + y),
      'click',
      ...how,
    );
  await pressDefault(page, 'pane.splitRight');
  await expect(page.locator('[data-pane]')).toHaveCount(2);
  const input = await record(muntin, await muntin.focusedId());
  const target = await pointAt(muntin, 'recording');
  await pressDefault(page, 'pane.focusLeft');
  await expect(muntin.pane(left)).toHaveAttribute('data-focused', 'true');
  await click(await pointAt(muntin, 'chosen'), '--repeat', 2, '--delay', 20, 1);
  await expect
    .poll(() => muntin.electron.evaluate(({ clipboard }) => clipboard.readText('selection')))
    .toBe('chosen');
  await click({ x: target.x, y: target.y + 100 }, 2);
  await expect.poll(input).toBe('chosen');
  await display.xdotool('click', 2, 'type', '.');
  await expect.poll(input).toBe('chosenchosen.');

  // A program that asked for the mouse gets the click instead.
  await pressDefault(page, 'tab.new');
  await expect(muntin.pane(left)).toBeHidden();
  const reports = await record(muntin, await muntin.focusedId(), '\\e[?1000;1006h');
  await display.xdotool('click', 2, 'type', '.');
  await expect.poll(() => reports().replaceAll(/;\d+;\d+/g, '')).toBe('\x1b[<1M\x1b[<1m.');
});
