import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Muntin } from './fixtures/app';
import { test } from './fixtures/codex';
import { pressDefault } from './fixtures/keys';

const fileOf = (muntin: Muntin) => path.join(muntin.env.MUNTIN_HOME, 'settings.json');

/** Prints the background that the terminal tells programs it has. */
const ASK_BACKGROUND = String.raw`printf '\e]11;?\a'; read -rs -d b; read -rs -n 15 c; echo "ground$c"`;

test('a saved file applies at once, to hidden panes and mirrors too', async ({ muntin }) => {
  muntin.writeSettings({ theme: 'dark', palette: { dark: 'nord' } });
  const page = await muntin.launch();
  const windowBackground = () =>
    muntin.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].getBackgroundColor(),
    );
  expect(await windowBackground()).toBe('#2E3440');
  const hidden = await muntin.focusedId();
  await muntin.cli('send', hidden, 'seq 500', '--enter');
  await muntin.waitFor(hidden, '^500$');
  const shown = await muntin.cli('new');
  await expect(muntin.screen(shown)).toHaveCSS('font-size', '13px');
  const { cols } = await muntin.listing(hidden);

  const settings = {
    theme: 'light',
    palette: { light: 'solarized' },
    font: { size: 20, family: 'DejaVu Sans Mono' },
    cursor: { style: 'bar', blink: true },
    scrollback: 100,
    screenReader: 'on',
    reducedMotion: 'on',
    keys: { 'ctrl+shift+y': 'view.toggleTheme' },
  };
  writeFileSync(`${fileOf(muntin)}~`, JSON.stringify(settings));
  renameSync(`${fileOf(muntin)}~`, fileOf(muntin));
  await expect(muntin.screen(shown)).toHaveCSS('font-size', '20px');
  await expect(muntin.screen(shown)).toHaveCSS('font-family', /^"DejaVu Sans Mono"/);
  await expect(muntin.pane(shown)).toHaveCSS('background-color', 'rgb(253, 246, 227)');
  await expect(muntin.pane(shown).locator('.xterm-cursor-bar')).not.toHaveClass(/blink/);
  await expect(page.locator('html')).toHaveAttribute('data-reduced-motion');
  expect(await windowBackground()).toBe('#FDF6E3');
  expect(await muntin.cli('read', hidden, '--history')).not.toMatch(/^300$/m);
  await muntin.cli('send', hidden, ASK_BACKGROUND, '--enter');
  await muntin.waitFor(hidden, 'ground:fdfd/f6f6/e3e3');

  await muntin.cli('focus', hidden);
  await expect(muntin.screen(hidden)).toHaveCSS('font-size', '20px');
  await expect(muntin.pane(hidden).locator('.xterm-accessibility-tree')).toContainText('500');
  await expect.poll(async () => (await muntin.listing(hidden)).cols).toBeLessThan(cols!);

  await page.keyboard.press('Control+Shift+Y');
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');

  rmSync(fileOf(muntin));
  await expect(muntin.screen(hidden)).toHaveCSS('font-size', '13px');
  await expect(page.locator('.xterm-accessibility-tree')).toHaveCount(0);
});

test('problems are named to the user and to scripts, and the rest applies', async ({ muntin }) => {
  const page = await muntin.launch();
  const editor = path.join(muntin.userHome, 'edit');
  writeFileSync(editor, `echo "editing $1"; read line; echo '{}' > "$1"`);
  const text = `{\n"scrolback": 5,\n"font": {"size": "big"},\n"env": {"A": "yes", "VISUAL": "sh ${editor}"}}`;
  muntin.writeSettings(text);
  const { code, stdout, stderr } = await muntin.try(['new', '--', 'sh', '-c', 'echo "A=$A"']);
  const problems = [
    `${fileOf(muntin)}: line 2: unknown setting "scrolback"; did you mean "scrollback"?`,
    `${fileOf(muntin)}: line 3: "font.size" must be a number from 6 to 72, not "big"`,
  ];
  expect(code).toBe(0);
  expect(stderr).toBe(problems.map((problem) => `muntin: warning: ${problem}\n`).join(''));
  await muntin.waitFor(stdout.trim(), '^A=yes$');
  expect((await muntin.status()).problems).toEqual(problems);

  const listed = page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
  await expect(listed).toHaveText([/^settings.json: line 2/]);
  await page.getByRole('button', { name: '1 more' }).click();
  await expect(listed).toHaveCount(2);
  expect(readFileSync(fileOf(muntin), 'utf8')).toBe(text);

  await page.getByRole('button', { name: 'Open file' }).click();
  await expect(muntin.screen()).toContainText(`editing ${fileOf(muntin)}`);
  await page.keyboard.press('Enter');
  await expect(listed).toHaveCount(0);
  await expect.poll(async () => (await muntin.ls()).length).toBe(2);

  // The file names no editor now.
  await pressDefault(page, 'palette.open');
  await muntin.typeLine('Open settings.json');
  await expect(page.getByRole('tab', { selected: true })).toContainText('settings.json');
  await expect(muntin.screen()).toContainText('{}');
});

test('the page edits the file, keeps its comments, and passes axe', async ({ muntin }) => {
  const text = '\uFEFF{\r\n\t// mine\r\n\t"theme": "dark", // at night\r\n}\r\n';
  muntin.writeSettings(text);
  const page = await muntin.launch();
  const saved = () => readFileSync(fileOf(muntin), 'utf8');
  const audit = async () =>
    (await new AxeBuilder({ page }).setLegacyMode().include('dialog').analyze()).violations;
  await pressDefault(page, 'settings.open');
  await page.keyboard.type('stray');
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  await expect(dialog.getByRole('radio', { name: 'Dark' })).toBeFocused();
  expect(await audit()).toEqual([]);

  await page.keyboard.press('ArrowRight');
  await expect.poll(saved).toBe(text.replace('dark', 'light'));
  await dialog.getByLabel('Light palette').getByRole('radio', { name: 'Gruvbox' }).click();
  await expect(muntin.focusedPane()).toHaveCSS('background-color', 'rgb(251, 241, 199)');
  expect(await audit()).toEqual([]);

  const enter = async (label: string, value: string) => {
    await dialog.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press('Enter');
  };
  await enter('Font size', '500');
  await expect(dialog.getByRole('status')).toContainText('from 6 to 72, not 500');
  await expect(dialog.getByLabel('Font size')).toHaveValue('13');
  await enter('Line height', '1.5');
  await expect.poll(saved).toContain('"lineHeight": 1.5');
  await expect(dialog.getByRole('status')).toContainText('not 500');
  await enter('Free memory', '');
  await expect(dialog.getByLabel('Free memory')).toHaveValue('300');

  // Lowering it erases, so it asks, over the page.
  await enter('Scrollback', '5');
  await expect(page.getByRole('alertdialog', { name: 'Lower the scrollback?' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog.getByLabel('Scrollback')).toHaveValue('10000');
  await expect(dialog.getByLabel('Scrollback')).toBeFocused();

  for (const [label, text, stored] of [
    ['Font size', '20', '"size": 20'],
    ['Shell', '/bin/sh', '"program": "/bin/sh"'],
    ['Font size', '200', null],
  ]) {
    await dialog.getByLabel(label, { exact: true }).selectText();
    await page.keyboard.type(text);
    await page.keyboard.press('Escape');
    if (stored) await expect.poll(saved).toContain(stored);
    else await expect(page.locator('.toast')).toContainText('not 200');
    await pressDefault(page, 'settings.open');
  }
  await enter('Font size', '16');
  await expect(muntin.screen()).toHaveCSS('font-size', '16px');
  await enter('Font', 'No Such Mono');
  await expect(dialog).toContainText('Not installed');
  expect(saved()).toMatch(/^\uFEFF\{\r\n.*\t\/\/ mine\r\n\t"theme": "light", \/\/ at night\r\n/s);

  muntin.writeSettings('{\n"theme": dark}');
  await enter('Font size', '18');
  await expect(dialog.getByRole('status')).toContainText('not changed. Mend line 2');
  expect(saved()).toBe('{\n"theme": dark}');

  await page.keyboard.press('Escape');
  await muntin.typeLine('echo back');
  await expect.poll(() => muntin.screenLines()).toContain('$ echo back');
});

test('a pane has its own text size, which outlasts the app', async ({ muntin }) => {
  const page = await muntin.launch();
  const other = await muntin.focusedId();
  const zoomed = await muntin.cli('new', '--right', other);
  await expect(muntin.pane(zoomed)).toHaveAttribute('data-focused', 'true');
  for (let step = 0; step < 3; step++) await pressDefault(page, 'view.zoomIn');
  await pressDefault(page, 'view.zoomOut');
  await expect(muntin.screen(zoomed)).toHaveCSS('font-size', '15px');
  await expect(muntin.screen(other)).toHaveCSS('font-size', '13px');

  await muntin.cli('quit');
  await muntin.launch();
  await expect(muntin.screen(zoomed)).toHaveCSS('font-size', '15px');
  await pressDefault(muntin.page, 'view.zoomReset');
  await expect(muntin.screen(zoomed)).toHaveCSS('font-size', '13px');
});

test('an agent pane zooms too, and stays within its frame', async ({ muntin, scriptCodex }) => {
  const lines = Array.from({ length: 40 }, (_, index) => `Line ${index} of the answer.\n\n`);
  await scriptCodex(() => [{ say: [lines.join('')] }]);
  const page = await muntin.launch();
  await pressDefault(page, 'pane.newAgent');
  const composer = page.getByRole('textbox', { name: 'Message' });
  await expect(composer).toBeFocused();
  await muntin.typeLine('Count');
  const last = page.getByText('Line 39 of the answer.');
  await expect(last).toBeInViewport();
  const { height } = (await last.boundingBox())!;

  for (let step = 0; step < 7; step++) await pressDefault(page, 'view.zoomIn');
  await expect.poll(async () => (await last.boundingBox())?.height).toBeGreaterThan(height * 1.5);
  await expect(last).toBeInViewport();
  await expect(composer).toBeInViewport({ ratio: 0.99 });
});
