import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { muntin, MuntinApp } from '../peers/muntin';
import { paintClock } from '../probes/page-clock';
import { interactive } from '../shell';
import { median } from '../statistics';
import type { Trial } from '../trial';
import { agentsAreIdle, scriptCodex } from './codex';
import { atMost, type Measure } from './measure';
import { timeTab } from './tab-switch';

const [SHORT, LONG] = [100, 10_000];
/** A tab for each. The first only loads the code that draws a transcript. */
const LENGTHS = [SHORT + 1, SHORT, LONG];
const JUMPS = 15;
const REST_MS = 300;
const LOG = '[data-focused="true"] [role="log"]';

const rowOf = (action: string, items: number): string =>
  `${action}, ${items.toLocaleString('en')} items`;

export const transcript: Measure = {
  name: 'transcript',
  title: 'Transcript, ms',
  peers: [muntin],
  targets: [
    {
      title: 'Open and scroll a 10,000-item transcript',
      goal: 'within 2× of a 100-item one',
      checks: (figure) =>
        ['Open', 'Scroll'].map((action) => {
          const ratio = figure(rowOf(action, LONG)) / figure(rowOf(action, SHORT));
          return atMost(2, ratio, `× to ${action.toLowerCase()}`);
        }),
    },
  ],
  async run(trial) {
    const folder = await trial.keptFolder('transcript', (home) => prepare(trial, home));
    const app = new MuntinApp(trial.launch(interactive(), folder));
    await scriptCodex(trial, app, () => []);
    const page = await app.open();
    const shell = await app.firstPane();
    await agentsAreIdle(app);
    await app.focus(page, shell);
    for (const [index, items] of LENGTHS.entries()) {
      await sleep(REST_MS);
      const opening = await timeTab(page, index + 2, LOG, `Body ${items}.`);
      const scrolling = median(await timeJumps(page));
      if (index === 0) continue;
      trial.record(rowOf('Open', items), opening);
      trial.record(rowOf('Scroll', items), scrolling);
    }
    await app.focus(page, shell);
  },
};

/** Writes the items straight to the database, since Codex would take minutes over them. */
async function prepare(trial: Trial, home: string): Promise<void> {
  const app = new MuntinApp(trial.launch(interactive(), home));
  await scriptCodex(trial, app, () => []);
  const shell = await app.start().firstPane();
  const panes: [string, number][] = [];
  for (const items of LENGTHS) panes.push([await app.newPane({ kind: 'codex' }), items]);
  await app.ask('pane.focus', { pane: shell });
  app.quit('--all');

  const script = `
    const database = require('better-sqlite3')(process.argv[1]);
    const insert = database.prepare('INSERT INTO agent_items (pane, id, json) VALUES (?, ?, ?)');
    database.transaction(() => {
      for (const [pane, items] of JSON.parse(process.argv[2])) {
        for (let n = 1; n <= items; n++) {
          const text = 'Item **' + n + '**, with \`code\`.\\n\\n- one\\n- two\\n\\nBody ' + n + '.';
          const item = { id: 'old' + n, state: 'done', kind: 'answer', text };
          insert.run(pane, item.id, JSON.stringify(item));
        }
      }
    })();`;
  const { runtime, root } = trial.stage.host;
  execFileSync(runtime, ['-e', script, app.paths.database, JSON.stringify(panes)], {
    cwd: root,
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
}

/** Drags through the whole transcript, timing each jump until other rows are painted. */
async function timeJumps(page: Page): Promise<number[]> {
  // Otherwise it would follow its end.
  await page.keyboard.press('PageUp');
  await page.getByRole('button', { name: 'Jump to latest' }).waitFor();
  return page.locator(LOG).evaluate(
    async (log, [painted, jumps]) => {
      const firstDrawn = (): unknown => log.querySelector('[data-item]')?.getAttribute('data-item');
      const delays: number[] = [];
      for (let jump = 0; jump < jumps; jump++) {
        const before = firstDrawn();
        const started = await painted();
        // Back and forth, so that no jump is shorter than a screen.
        log.scrollTop = (log.scrollHeight * ((jump * 7) % jumps)) / (jumps + 2);
        let now = await painted();
        for (; firstDrawn() === before; now = await painted()) {
          if (now - started > 10_000) throw new Error('The transcript did not scroll.');
        }
        delays.push(now - started);
      }
      return delays;
    },
    [await paintClock(page), JUMPS] as const,
  );
}
