import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from './fixtures/app';
import { call } from './fixtures/asking';
import { test } from './fixtures/claude';
import { pressDefault } from './fixtures/keys';

const PROJECT = `
  git init -qb main app; cd app
  printf 'greeting=hello\\nretries=1\\n' > settings.sh
  echo '. ./settings.sh; echo "ok 1 - gives up after $retries retries"' > test.sh
  git add .; git -c user.name=T -c user.email=t@t commit -qm first`;
const TEST_LINE = 'ok 1 - gives up after 7 retries';

const tool = (name: string, input: object) => call(name, input, 'mcp__muntin');

test('a day with two agents: worktrees, tests, a question, a review, and search after a restart', async ({
  muntin,
  scriptCodex,
  scriptClaude,
}) => {
  test.slow();
  execFileSync('sh', ['-ec', PROJECT], { cwd: muntin.userHome, env: muntin.env });
  const repo = path.join(muntin.userHome, 'app');
  const [retries, docs] = ['retries', 'docs'].map((branch) => `${repo}.worktrees/${branch}`);

  const codex = await scriptCodex(({ message, results }) => {
    if (message !== 'Retry more often') return [{ say: ['I will make it 5.'] }];
    const steps = [
      tool('new', { name: 'tests' }),
      tool('run', {
        pane: 'tests',
        command: [
          'echo retries=7 >> settings.sh; sh test.sh; until [ -e ~/go ]; do sleep 0.1; done',
        ],
      }),
      tool('ask', { pane: 'writer', text: 'Do the docs name the limit?' }),
    ];
    return [steps[results.length] ?? { say: ['The writer has answered.'] }];
  });
  const claude = await scriptClaude(() => [{ say: ['They never name it.'] }], {
    agents: { tools: true },
  });
  claude.configure(muntin.env.CLAUDE_CONFIG_DIR, [repo]);

  let page = await muntin.launch();
  const first = await muntin.focusedId();
  const start = (kind: string, name: string, branch: string, ...rest: string[]) =>
    muntin.cli('new', '--kind', kind, '--name', name, '--cwd', repo, '--worktree', branch, ...rest);
  const writer = await start('claude', 'writer', 'docs');
  const sandbox = ['--', '-c', 'sandbox_mode="workspace-write"'];
  const coder = await start('codex', 'coder', 'retries', ...sandbox);
  expect((await muntin.ls()).map(({ cwd }) => cwd)).toEqual([muntin.userHome, docs, retries]);

  /** The coder is sandboxed, so both a shell and Claude are beyond it. */
  async function allow(summary: string) {
    await muntin.cli('wait', 'coder', '--until', 'blocked', '--timeout', '60');
    const items = JSON.parse(await muntin.cli('inbox', '--json'));
    const request = items.find(({ pane }) => pane === coder);
    expect(request.summary).toContain(summary);
    await muntin.cli('answer', request.id, 'allow');
  }

  await test.step('one agent runs the tests in a shell, and asks the other', async () => {
    await expect(page.getByRole('textbox', { name: 'Message' })).toBeFocused();
    await muntin.typeLine('Retry more often');
    await expect(muntin.pane(coder)).toContainText('Waiting for your answer in the inbox');
    await muntin.cli('focus', first);
    await allow('open a pane outside its sandbox');
    await expect.poll(async () => (await muntin.ls()).length).toBe(4);
    await muntin.waitFor('tests', TEST_LINE);
    const tests = await muntin.listing('tests');
    expect(tests).toMatchObject({ cwd: retries, focused: false });
    await muntin.cli('focus', 'tests');
    await expect(muntin.pane(tests.id)).toContainText(/coder is driving/);
    writeFileSync(path.join(muntin.userHome, 'go'), '');
    await muntin.cli('focus', 'coder');

    await allow('send a message outside its sandbox');
    await muntin.waitFor('coder', 'The writer has answered');
    expect(codex.prompts.at(-1)?.results).toEqual([
      expect.stringContaining(tests.id),
      expect.stringContaining(TEST_LINE),
      expect.stringContaining('They never name it.'),
    ]);
    expect(claude.prompts[0].message).toMatch(/Question from "coder".*name the limit\?/s);
  });

  await test.step('the user reviews the diff and sends a comment', async () => {
    await expect(muntin.pane(coder)).toHaveAttribute('data-focused', 'true');
    await pressDefault(page, 'review.open');
    const diff = page.getByRole('application', { name: 'Diff' });
    await expect(diff).toContainText('retries=7');
    await expect(page.getByRole('tab', { selected: true })).toContainText('coder');
    await page.keyboard.type('nc');
    await muntin.typeLine('Seven is too many');
    await expect(diff.getByRole('note')).toHaveText('Seven is too many');
    await page.keyboard.press('Shift+S');
    await muntin.waitFor('coder', 'I will make it 5');
    expect(codex.prompts.at(-1)?.message).toContain(
      'settings.sh:3\n```diff\n+retries=7\n```\nSeven is too many',
    );
  });

  await test.step('closing everything keeps the work that is not committed', async () => {
    for (const id of [await muntin.focusedId(), 'tests']) await muntin.cli('close', id);
    await muntin.cli('close', writer, '--remove-worktree');
    await muntin.cli('focus', coder);
    await expect(muntin.pane(coder)).toHaveAttribute('data-focused', 'true');
    await pressDefault(page, 'pane.close');
    const question = page.getByRole('alertdialog');
    await expect(question).toContainText('settings.sh');
    await question.getByRole('button', { name: 'Close and keep it' }).click();
    await expect(muntin.pane(coder)).toHaveCount(0);
    await muntin.cli('close', first);
    await muntin.cli('quit', '--all');
    expect(existsSync(docs)).toBe(false);
    expect(readFileSync(`${retries}/settings.sh`, 'utf8')).toContain('retries=7');
  });

  await test.step('after a restart, search finds the line of the tests', async () => {
    page = await muntin.launch();
    await pressDefault(page, 'search.open');
    const dialog = page.getByRole('dialog', { name: 'Search everything' });
    await dialog.getByRole('combobox', { name: 'Search everything' }).fill('after 7 retr');
    const hit = dialog.getByRole('listbox').getByRole('option').filter({ hasText: 'tests' });
    await hit.first().click();
    await expect(dialog.locator('.search-line')).toHaveText(TEST_LINE);
    await expect(dialog.getByRole('document')).toContainText('sh test.sh');
  });
});
