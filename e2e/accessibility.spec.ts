import AxeBuilder from '@axe-core/playwright';
import { expect } from './fixtures/app';
import { test } from './fixtures/codex';
import { pressDefault } from './fixtures/keys';

for (const theme of ['dark', 'light']) {
  test(`axe finds nothing serious in the ${theme} theme`, async ({ muntin, scriptCodex }) => {
    test.slow();
    await scriptCodex(
      () => [{ say: ['I will run `date`.'] }, { run: 'date > now', ask: 'It writes a file.' }],
      { theme },
    );
    const page = await muntin.launch();
    await muntin.cli('new', '--name', 'shell');
    await muntin.cli('new', '--down', 'shell', '--', 'false');
    await muntin.cli('new', '--name', 'agent', '--kind', 'codex', '--right', 'shell');
    await muntin.cli('send', 'agent', 'go');
    await expect(page.getByRole('region', { name: 'Approval' })).toHaveAttribute(
      'aria-busy',
      'false',
    );
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe(
      theme,
    );

    const expectClean = async (what: string, within = 'body') => {
      const { violations } = await new AxeBuilder({ page })
        .setLegacyMode()
        .include(within)
        .analyze();
      const serious = violations.filter(
        ({ impact }) => impact === 'serious' || impact === 'critical',
      );
      expect
        .soft(
          serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
          what,
        )
        .toEqual([]);
    };
    await expectClean('the workspace');

    const dialogs = [
      'palette.open',
      'launcher.open',
      'help.keys',
      'settings.open',
      'tab.rename',
      'pane.close',
      'app.quit',
    ];
    for (const id of [...dialogs, 'a context menu']) {
      if (dialogs.includes(id)) await pressDefault(page, id);
      else await page.getByRole('tab', { selected: true }).click({ button: 'right' });
      await expect(page.locator('dialog :is(input, button)').first()).toBeVisible();
      await expectClean(id, 'dialog');
      await page.keyboard.press('Escape');
      await expect(page.locator('dialog')).toHaveCount(0);
    }
  });
}
