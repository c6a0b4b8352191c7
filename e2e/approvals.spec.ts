import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from './fixtures/app';
import * as ask from './fixtures/asking';
import { test } from './fixtures/codex';
import { pressDefault } from './fixtures/keys';

async function openAsking(muntin, scriptCodex, steps, settings = {}) {
  const model = await scriptCodex(
    ({ results }) => [steps[results.length] ?? { say: ['Finished.'] }],
    settings,
  );
  const page = await muntin.launch();
  const pane = await muntin.cli(
    'new',
    '--kind',
    'codex',
    '--cwd',
    muntin.userHome,
    '--',
    ...ask.ASKING,
  );
  await muntin.cli('send', pane, 'go');
  const card = page.getByRole('region', { name: /^(Approval|Question)$/ });
  /** Waits until the card with this text takes answers. */
  async function shows(text: string) {
    await expect(card.filter({ hasText: text })).toHaveAttribute('aria-busy', 'false');
  }
  return { model, page, pane, card, shows, composer: page.locator('.agent [data-pane-input]') };
}

test('approvals are answered by key, but never by one meant for something else', async ({
  muntin,
  scriptCodex,
}) => {
  test.slow();
  const write = { run: 'echo x >> out.txt # \u202eevil', ask: 'It writes.' };
  const long = { run: `${'echo filler\n'.repeat(90)}touch last`, ask: 'It is long.' };
  const steps = [
    write,
    write,
    { patch: '*** Add File: new.txt\n+a line' },
    ask.permissions(muntin.userHome),
    long,
  ];
  const { page, pane, card, shows, composer } = await openAsking(muntin, scriptCodex, steps, {
    theme: 'dark',
  });
  await shows(String.raw`# \u{202e}evil`);
  await expect(card).toContainText('covers this exact command');
  await expect(composer).toBeFocused();
  await page.keyboard.type('yanx1');
  await expect(composer).toHaveValue('yanx1');

  // Each new card is clicked in the very task that adds it.
  await page.evaluate(() => {
    new MutationObserver(() =>
      document
        .querySelector<HTMLElement>('.approval[aria-busy=true] [data-decision=allow]')
        ?.click(),
    ).observe(document.body, { childList: true, subtree: true });
  });
  await pressDefault(page, 'agent.allowForConversation');
  await shows('a line');
  expect(readFileSync(path.join(muntin.userHome, 'out.txt'), 'utf8')).toBe('x\nx\n');

  await pressDefault(page, 'agent.focusRequest');
  await page.keyboard.press('Escape');
  await expect(composer).toBeFocused();
  await pressDefault(page, 'agent.focusRequest');
  await page.keyboard.press('n');
  await shows('Use the network');
  await expect(composer).toBeFocused();
  await expect(composer).toHaveValue('yanx1');
  expect(existsSync(path.join(muntin.userHome, 'new.txt'))).toBe(false);

  await pressDefault(page, 'agent.allow');
  await shows('touch last');
  await expect(card).toContainText('More below');
  await pressDefault(page, 'agent.focusRequest');
  await page.keyboard.press('End');
  await expect(card).not.toContainText('More below');
  await muntin.cli('send', pane, 'later');
  await pressDefault(page, 'agent.denyAndStop');
  await muntin.waitFor(pane, '^Interrupted');
  expect(await muntin.cli('read', pane)).toMatch(/Granted for this turn.*\[held\] later/s);
  await expect(card).toBeHidden();
});

test('questions, a form and a link are answered in the pane, and one by a script', async ({
  muntin,
  scriptCodex,
}) => {
  test.skip(process.platform !== 'linux', 'only xdg-open can be replaced by a recorder');
  test.slow();
  const [bin, opened] = ['bin', 'opened'].map((name) => path.join(muntin.userHome, name));
  mkdirSync(bin);
  writeFileSync(path.join(bin, 'xdg-open'), `#!/bin/sh\necho "$1" >> '${opened}'\n`, {
    mode: 0o755,
  });
  muntin.env.PATH = `${bin}:${muntin.env.PATH}`;
  const steps = [ask.questions(ask.STORE, ask.TOKEN), ask.FORM, ask.LINK, ask.questions(ask.STORE)];
  const { model, page, pane, card, shows, composer } = await openAsking(
    muntin,
    scriptCodex,
    steps,
    { theme: 'light' },
  );

  await shows('Which token?');
  await expect(composer).toBeFocused();
  await pressDefault(page, 'agent.focusRequest');
  await page.keyboard.type('2\n');
  await expect(card.getByRole('alert')).toHaveText('This needs an answer');
  await card.locator('[type=password]').click();
  await page.keyboard.type('nyx1\n');

  await shows('Call the tool “ask” of asking?');
  await card.getByRole('button', { name: 'For this conversation' }).click();
  await shows('Copies');
  await card.getByRole('textbox', { name: 'Copies' }).fill('9');
  await card.getByText('mac').click();
  await card.getByRole('button', { name: 'Answer' }).click();
  await expect(card.getByRole('alert')).toHaveText(['Enter at most 5', 'This needs an answer']);
  await expect(card.getByRole('textbox', { name: 'Copies' })).toBeFocused();
  const axe = await new AxeBuilder({ page }).setLegacyMode().include('.approval').analyze();
  expect(axe.violations).toEqual([]);
  await card.getByRole('textbox', { name: 'Copies' }).fill('3');
  await page.reload();
  await shows('Copies');
  await expect(card.getByRole('textbox', { name: 'Copies' })).toHaveValue('3');
  await card.getByRole('textbox', { name: 'Email' }).fill('a@b.example');
  await page.keyboard.press('Enter');

  await shows(ask.ADDRESS);
  expect(existsSync(opened)).toBe(false);
  await card.getByRole('button', { name: 'Open the link' }).click();
  await expect
    .poll(() => existsSync(opened) && readFileSync(opened, 'utf8'))
    .toBe(`${ask.ADDRESS}\n`);
  await card.getByRole('button', { name: 'Continue' }).click();

  await shows('Which store?');
  await pressDefault(page, 'agent.focusRequest');
  const inbox = JSON.parse(await muntin.cli('inbox', '--json'));
  expect(inbox).toMatchObject([
    { pane, kind: 'question', summary: 'Which store? [SQLite | Files]' },
  ]);
  await muntin.cli('answer', inbox[0].id, 'SQLite');
  await expect(card).toBeHidden();
  await expect(composer).toBeFocused();
  await muntin.waitFor(pane, '^Finished');
  expect(model.prompts.at(-1).results.map((result) => result.replaceAll('\\', ''))).toEqual([
    expect.stringMatching(/^(?=.*"Files")(?=.*"nyx1")/),
    expect.stringContaining('{"copies":3,"draft":true,"email":"a@b.example","systems":["mac"]}'),
    expect.stringContaining('accept'),
    expect.stringContaining('"SQLite"'),
  ]);
});
