import { setTimeout as sleep } from 'node:timers/promises';
import { bare } from '../peers/bare';
import { muntin } from '../peers/muntin';
import { ROWS, timeKey } from '../probes/page-clock';
import { flood, PROMPT } from '../shell';
import { median } from '../statistics';
import { atMost, type Measure } from './measure';

const ROW = 'To the prompt';
const TRIES = 3;
/** Long enough to fill every buffer between the program and the window. */
const FLOOD_MS = 400;

export const interrupt: Measure = {
  name: 'interrupt',
  title: 'Ctrl+C during a flood, ms',
  peers: [muntin, bare],
  targets: [
    {
      title: 'Ctrl+C during a flood, to the prompt',
      goal: "at most bare's",
      checks: (figure) => [atMost(1, figure(ROW) / figure(ROW, bare), '× bare')],
    },
  ],
  async run(trial) {
    const page = await trial.openAtPrompt();
    const delays: number[] = [];
    while (delays.length < TRIES) {
      await page.keyboard.insertText(flood(trial.stage.files.log));
      await page.keyboard.press('Enter');
      await page.locator(ROWS).filter({ hasNotText: PROMPT }).waitFor();
      await sleep(FLOOD_MS);
      delays.push(await timeKey(page, 'Control+c', ROWS, PROMPT));
    }
    trial.record(ROW, median(delays));
  },
};
