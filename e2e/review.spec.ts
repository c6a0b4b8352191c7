import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { expect } from './fixtures/app';
import { test } from './fixtures/codex';
import { filesHolding } from './fixtures/files-holding';
import { pressDefault } from './fixtures/keys';
import { copiedBy, dragThrough } from './fixtures/selection';

const shellInRepo = (muntin) => (script: string) =>
  execFileSync('sh', ['-ec', `mkdir -p repo; cd repo; ${script}`], {
    cwd: muntin.userHome,
    env: muntin.env,
    encoding: 'utf8',
    stdio: 'pipe',
  });

test('a review follows the folder, keeps its comments, sends them and commits', async ({
  muntin,
  scriptCodex,
}) => {
  const repo = path.join(muntin.userHome, 'repo');
  const sh = shellInRepo(muntin);
  sh(`git init -qb main; git config user.name Test; git config user.email test@example.invalid
      mkdir src; printf 'const one = 1;\\nconst two = 2;\\n' > src/a.ts; git add .; git commit -qm first
      git checkout -qb topic; printf 'const one = 1;\\nconst two = 3;\\n' > src/a.ts; seq 5000 > z.txt`);
  const model = await scriptCodex(() => [{ say: ['Noted.'] }]);
  let page = await muntin.launch();
  expect((await muntin.try(['new', '--kind', 'review'])).stderr).toContain(
    'not in a git repository',
  );
  await muntin.cli('new', '--kind', 'codex', '--cwd', path.join(repo, 'src'));
  await expect(page.getByRole('textbox', { name: 'Message' })).toBeFocused();
  await pressDefault(page, 'review.open');
  const diff = () => page.getByRole('application', { name: 'Diff' });
  const selected = () => diff().locator('[data-selected=true]');
  await expect(diff()).toContainText('const two = 3;');
  await expect(page.getByRole('button', { name: 'Against main' })).toBeVisible();
  const review = await muntin.focusedId();
  expect(await muntin.cli('read', review)).toContain('-const two = 2;\n+const two = 3;');
  expect((await muntin.listing(review)).pid).toBeNull();

  await page.keyboard.type('njc');
  await muntin.typeLine('Two is 2');
  await expect(diff().getByRole('note')).toHaveText('Two is 2');
  sh(`printf '// moved down\\nconst one = 1;\\nconst two = 3;\\n' > src/a.ts`);
  await expect(diff()).toContainText('moved down');
  await expect(selected()).toHaveText('const two = 3;');
  await page.keyboard.press('v');
  await expect(selected()).toHaveText('const two = 2;const two = 3;');

  await page.keyboard.type(']j');
  await page.keyboard.press('Enter');
  await expect(diff()).not.toContainText('Large diff');
  await pressDefault(page, 'pane.find');
  await page.keyboard.type('4999');
  await expect(selected()).toHaveText('4999');
  await expect(selected()).toBeInViewport();
  expect(await diff().getByRole('group').count()).toBeLessThan(200);

  await page.keyboard.press('Escape');
  await page.keyboard.press('v');
  const line = (number) => diff().getByText(String(number), { exact: true });
  const lines = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
  await expect(diff().locator('[data-side]')).toHaveCount(0);
  await page.keyboard.press('End');
  await expect(line(5000)).toBeInViewport();
  await dragThrough(page, line(4995), line(4800), -400);
  expect(await copiedBy(muntin, page, 'Control+C')).toBe(lines(4801, 4994).join('\n'));
  await page.keyboard.press('Control+A');
  expect(await copiedBy(muntin, page, 'Control+Shift+C')).toContain(lines(1, 5000).join('\n'));

  await muntin.kill('mainPid');
  page = await muntin.launch();
  await expect(diff().getByRole('note')).toHaveText('Two is 2');
  await page.keyboard.press('Shift+S');
  await expect
    .poll(() => model.prompts[0]?.message)
    .toContain('src/a.ts:3\n```diff\n+const two = 3;\n```\nTwo is 2');
  await expect(diff().getByRole('note')).toHaveCount(0);

  await page.keyboard.press('Shift+C');
  const dialog = page.getByRole('dialog', { name: 'Commit' });
  await dialog.getByRole('checkbox', { name: 'z.txt' }).uncheck();
  await expect(dialog.getByRole('application')).toContainText('const two = 3;');
  await expect(dialog.getByRole('application')).not.toContainText('z.txt');
  await dialog.getByRole('textbox').fill('Change two');
  sh('echo "// late" >> src/a.ts');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('nothing was committed');
  await dialog.getByRole('button', { name: 'Commit 1 file' }).click();
  await expect(dialog).toBeHidden();
  expect(sh('git log -1 --format=%s; git status -s')).toBe('Change two\n?? z.txt\n');
  await page.keyboard.press('b');
  await expect(
    page.getByRole('navigation', { name: 'Changed files' }).getByRole('button'),
  ).toHaveText([/z\.txt/]);
});

test('a review shows what is staged, keeps comments when closed, and tells all that a hook says', async ({
  muntin,
}) => {
  const repo = path.join(muntin.userHome, 'repo');
  const sh = shellInRepo(muntin);
  sh(`git init -qb main; git config user.name Test; git config user.email test@example.invalid
      git config color.diff always; seq 30 > hunks; printf 'dos\\r\\n' > crlf; git add .; git commit -qm first
      git checkout -qb topic; git commit -q --allow-empty -m own; git rebase -x false main || true
      sed -i.old 's/^1$/one/; s/^15$/fifteen/' hunks; git add hunks; rm hunks.old; echo unstaged >> hunks
      printf 'windows\\r\\n' > crlf
      printf '#!/bin/sh\\nfor n in $(seq 60); do printf "\\033[31mfault $n\\033[0m\\n"; done; exit 1' > .git/hooks/pre-commit
      chmod +x .git/hooks/pre-commit`);
  const page = await muntin.launch();
  const diff = page.getByRole('application', { name: 'Diff' });
  await muntin.cli('new', '--kind', 'review', '--cwd', repo);
  await expect(diff.locator('code').filter({ hasText: 'windows' })).toHaveText('windows');
  await expect(diff).toContainText('partly staged');
  await expect(page.getByTitle('Git: topic')).toHaveText('topic (rebasing)');
  await page.keyboard.type('nc');
  await muntin.typeLine('Why this?');
  await expect(diff.getByRole('note')).toHaveText('Why this?');
  await muntin.cli('close', await muntin.focusedId());
  await expect(diff).toBeHidden();
  await muntin.cli('new', '--kind', 'review', '--cwd', repo);
  await expect(diff.getByRole('note')).toHaveText('Why this?');

  await page.keyboard.press('Shift+C');
  const dialog = page.getByRole('dialog', { name: 'Commit' });
  await expect(dialog.getByRole('application')).toContainText('fifteen');
  await expect(dialog.getByRole('application')).not.toContainText('unstaged');
  await muntin.typeLine('Two hunks');
  const faults = Array.from({ length: 60 }, (_, at) => `fault ${at + 1}`).join('\n');
  await expect(dialog.getByRole('alert').locator('pre')).toHaveText(faults);
  sh('rm .git/hooks/pre-commit');
  await dialog.getByRole('button', { name: 'Commit 1 file' }).click();
  await expect(dialog).toBeHidden();
  expect(sh('git show HEAD:hunks | grep -v "^[0-9]"; git status -s')).toBe(
    'one\nfifteen\n M crlf\n M hunks\n',
  );

  await muntin.cli('forget', await muntin.focusedId(), '--private');
  expect(filesHolding(muntin, 'Why this?')).toEqual([]);
  await muntin.kill('mainPid');
  await expect((await muntin.launch()).getByRole('note')).toHaveText('Why this?');
});
