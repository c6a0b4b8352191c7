import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './fixtures/app';
import { pointAt, runScript } from './fixtures/screen';

test('links open in the browser or the editor, and other schemes ask', async ({ muntin }) => {
  test.skip(process.platform !== 'linux', 'only xdg-open can be replaced by a recorder');
  const home = muntin.userHome;
  const bin = path.join(home, 'bin');
  const log = path.join(home, 'opened');
  mkdirSync(bin);
  for (const name of ['xdg-open', 'code', 'nano']) {
    const script = `#!/bin/sh\necho "${name} $*" >> '${log}'\n${name === 'nano' ? 'read x' : ''}`;
    writeFileSync(path.join(bin, name), script, { mode: 0o755 });
  }
  writeFileSync(path.join(home, '+q$HOME.c'), '');
  muntin.env.PATH = `${bin}:${muntin.env.PATH}`;
  muntin.env.EDITOR = path.join(bin, 'code');
  const opened = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  const page = await muntin.launch();
  await runScript(
    muntin,
    String.raw`link() { printf '\e]8;;%s\e\\%s\e]8;;\e\\\n' "$@"; }
    echo 'see http://plain.invalid/a?b=1.'; link https://real.invalid/ https://shown.invalid/
    link custom://do/it other; link 'javascript:go()' script; echo 'gone.c:1 +q$HOME.c:3:7: error'`,
  );
  const tip = page.getByRole('tooltip');
  const hover = async (text: string, target: string) => {
    const { x, y } = await pointAt(muntin, text);
    await page.mouse.move(x, y);
    await expect(tip).toContainText(target);
  };
  const click = async () => {
    await page.keyboard.down('Control');
    await page.mouse.down();
    await page.mouse.up();
    await page.keyboard.up('Control');
  };

  await hover('http://plain', 'http://plain.invalid/a?b=1');
  await page.mouse.down();
  await page.mouse.up();
  await hover('https://shown', 'https://real.invalid/');
  await click();
  await expect.poll(opened).toEqual(['xdg-open https://real.invalid/']);
  await hover('http://plain', 'plain');
  await click();
  await expect.poll(() => opened()[1]).toBe('xdg-open http://plain.invalid/a?b=1');

  await hover('other', 'custom://do/it');
  await click();
  await expect(page.getByRole('alertdialog')).toContainText('custom://do/it');
  await page.keyboard.press('Enter');
  await hover('script', 'javascript:');
  await click();
  await expect(page.locator('.toast')).toHaveText('javascript: links are never opened');
  expect(opened()).toHaveLength(2);
  await hover('other', 'custom:');
  await click();
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect.poll(() => opened()[2]).toBe('xdg-open custom://do/it');

  const file = path.join(home, '+q$HOME.c');
  await hover('+q', `${file}:3`);
  await click();
  await expect.poll(() => opened()[3]).toBe(`code --goto ${file}:3:7`);
  const missing = await pointAt(muntin, 'gone.c');
  await page.mouse.move(missing.x, missing.y);
  await expect(tip).toBeHidden();

  muntin.writeSettings({ editor: [path.join(bin, 'nano')] });
  await hover('+q', file);
  await click();
  await expect.poll(() => opened()[4]).toBe(`nano +3,7 ${file}`);
  await expect(page.locator('[data-pane]')).toHaveCount(2);
  await muntin.typeLine('');
  await expect(page.locator('[data-pane]')).toHaveCount(1);
});
