import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { bare } from '../peers/bare';
import { muntin, MuntinApp, rowsOf } from '../peers/muntin';
import { ROWS, timeEchoes } from '../probes/page-clock';
import { flood } from '../shell';
import { median, percentile } from '../statistics';
import type { Trial } from '../trial';
import { atMost, type Measure, type Target } from './measure';

const MEDIAN = 'Median';
const P99 = 'p99';
const WARM_UP_KEYS = 10;
const QUIET_KEYS = 50;
/** Enough that the 99th percentile is not simply the worst. */
export const BUSY_KEYS = 120;
/** Lets the work of starting end. */
const REST_MS = 500;

export const echo: Measure = {
  name: 'echo',
  title: 'Key to echo, ms',
  peers: [muntin, bare],
  targets: [
    {
      title: 'Key to echo in the view, median',
      goal: 'at most bare + 2 ms',
      checks: (figure) => [atMost(2, figure(MEDIAN) - figure(MEDIAN, bare), ' ms over bare')],
    },
  ],
  async run(trial) {
    await recordEchoes(trial, await trial.openAtPrompt(), ROWS, QUIET_KEYS);
  },
};

export const floodedEcho: Measure = {
  name: 'flooded-echo',
  title: 'Key to echo beside four floods, ms',
  peers: [muntin],
  targets: [withinTwoFrames('The same with four other panes flooding, p99')],
  async run(trial) {
    const app = new MuntinApp(trial.launch());
    const page = await app.open();
    const shell = await app.firstPane();
    const floods = await app.fourBeside(shell, {});
    for (const pane of floods) await app.run(pane, flood(trial.stage.files.log));
    await app.focus(page, shell);
    const screens = (): Promise<(string | null)[]> =>
      Promise.all(floods.map((pane) => page.locator(rowsOf(pane)).textContent()));
    const before = await screens();
    await recordEchoes(trial, page, rowsOf(shell), BUSY_KEYS, async () => {
      if ((await screens()).some((text, index) => text === before[index])) {
        throw new Error('A flooding pane was not drawn.');
      }
    });
  },
};

export function withinTwoFrames(title: string): Target {
  return { title, goal: 'at most 33 ms', checks: (figure) => [atMost(33, figure(P99), ' ms')] };
}

/** `verify` throws if the keys were not typed under the load that they were meant for. */
export async function recordEchoes(
  trial: Trial,
  page: Page,
  rows: string,
  keys: number,
  verify?: () => Promise<void>,
): Promise<void> {
  await sleep(REST_MS);
  const delays = (await timeEchoes(page, rows, WARM_UP_KEYS + keys)).slice(WARM_UP_KEYS);
  await verify?.();
  trial.record(MEDIAN, median(delays));
  trial.record(P99, percentile(delays, 99));
}
