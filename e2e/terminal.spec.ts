import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from './fixtures/app';
import { record } from './fixtures/recorder';
import { pointAt, runScript } from './fixtures/screen';

test('true colour, whole frames, composed text and kitty keys', async ({ muntin }) => {
  // This runtime may have no WebGL to give, and with the switch none has.
  muntin.writeSettings({ renderer: 'webgl' });
  const page = await muntin.launch(['--disable-webgl', '--disable-webgl2']);
  const warning = page.waitForEvent('console', (line) => line.text().includes('without WebGL'));
  await page.reload();
  await warning;
  await runScript(muntin, String.raw`printf '\e[38;2;1;200;103mtinted\e[m\n'`);
  await expect(muntin.screen().getByText('tinted')).toHaveCSS('color', 'rgb(1, 200, 103)');

  const drawn = await muntin.screen().evaluateHandle((rows) => {
    const texts: string[] = [];
    const observer = new MutationObserver(() => texts.push(rows.textContent));
    observer.observe(rows, { childList: true, subtree: true });
    return texts;
  });
  await runScript(muntin, String.raw`printf '\e[?2026hhalf'; sleep 0.1; printf '\rwhole\e[?2026l'`);
  await expect(muntin.screen()).toContainText('whole');
  expect((await drawn.jsonValue()).join()).toMatch(/^(?!.*half).*whole/);

  const input = await record(muntin, await muntin.focusedId(), '\\e[>1u');
  const ime = await page.context().newCDPSession(page);
  const compose = async (steps: string[], text: string) => {
    for (const step of steps) {
      const caret = { selectionStart: step.length, selectionEnd: step.length };
      await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', windowsVirtualKeyCode: 229 });
      await ime.send('Input.imeSetComposition', { text: step, ...caret });
    }
    await ime.send('Input.insertText', { text });
  };
  await compose(['に', 'にほ', 'にほん'], '日本');
  await expect.poll(input).toBe('日本');
  // On Linux a selection is put in the field that an input method writes to.
  const word = await pointAt(muntin, 'recording');
  await page.mouse.dblclick(word.x, word.y);
  await compose(['ご'], '語');
  await expect.poll(input).toBe('日本語');
  // Punctuation comes with its key, and with no composition.
  await page.mouse.dblclick(word.x + 8, word.y);
  await expect(page.locator('textarea:focus')).toHaveValue(/^recording/);
  await page.locator('textarea:focus').evaluate((field) => {
    field.dispatchEvent(new KeyboardEvent('keydown', { keyCode: 229, bubbles: true }));
    document.execCommand('insertText', false, '。');
  });
  await expect.poll(input).toBe('日本語。');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.press('Control+i');
  await expect.poll(input).toBe('日本語。\x1b[13;2u\x1b[105;5u');
});

test('on a busy page, composed text stays whole and ahead of the next key', async ({ muntin }) => {
  const page = await muntin.launch();
  const input = await record(muntin, await muntin.focusedId());
  const ime = await page.context().newCDPSession(page);
  const itsKey = () =>
    ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', windowsVirtualKeyCode: 229 });
  const compose = async (text: string) => {
    await itsKey();
    await ime.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  };
  const commit = (text: string) => ime.send('Input.insertText', { text });
  // Input goes ahead of timers.
  await page.evaluate(() => void (window.setTimeout = () => 0));

  await compose('に');
  await commit('日本');
  await page.keyboard.press('Enter');
  await itsKey();
  await commit('。');
  await page.keyboard.press('x');
  // A Korean final consonant moves on to the next syllable.
  await compose('한');
  await commit('하');
  await compose('나');
  await commit('나');
  await compose('다');
  await itsKey();
  await commit('다');
  await commit('.');
  await compose('や');
  await compose('');
  await commit('山');
  await compose('ご');
  await page.keyboard.press('Enter');
  await page.keyboard.press('y');
  await expect.poll(input).toBe('日本\r。x하나다.山ご\ry');
  await expect(page.locator('.composition-view')).toBeHidden();
});

test('the mouse works in vim and in tmux', async ({ muntin }) => {
  const page = await muntin.launch();
  const click = async (text: string) => {
    const { x, y } = await pointAt(muntin, text);
    await page.mouse.click(x, y);
  };
  await runScript(muntin, `printf 'one\\ntwo three\\n' > f; vim -u NONE -N -c 'set mouse=a' f`);
  await click('three');
  await page.keyboard.type('rT');
  await expect(muntin.screen()).toContainText('two Three');
  await muntin.typeLine(':q!');
  await expect(muntin.screen()).not.toContainText('Three');

  const socket = path.join(muntin.folder, 'tmux');
  const active = () =>
    execFileSync('tmux', ['-S', socket, 'display', '-p', '#P of #{window_panes}'])
      .toString()
      .trim();
  try {
    await runScript(muntin, `tmux -S ${socket} -f /dev/null new 'echo left; cat' \\; set mouse on`);
    await expect(muntin.screen()).toContainText('left');
    await page.keyboard.press('Control+b');
    await page.keyboard.type('%');
    await expect.poll(active).toBe('1 of 2');
    await click('left');
    await expect.poll(active).toBe('0 of 2');
    await page.keyboard.press('Control+b');
    await page.keyboard.type('d');
    await expect(muntin.screen()).toContainText('[detached');
  } finally {
    spawnSync('tmux', ['-S', socket, 'kill-server']);
  }
});
