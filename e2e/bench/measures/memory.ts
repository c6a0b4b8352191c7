import { setTimeout as sleep } from 'node:timers/promises';
import { bare } from '../peers/bare';
import { muntin } from '../peers/muntin';
import { nextBar } from '../probes/framebuffer';
import { memoryOf } from '../probes/processes';
import { interactive } from '../shell';
import { atMost, type Measure } from './measure';

const ROW = 'One pane';
export const AFTER_LAUNCH_MS = 2500;

export const memory: Measure = {
  name: 'memory',
  title: 'Memory (PSS), MB',
  peers: [muntin, bare],
  targets: [
    {
      title: "Memory (PSS of all the app's processes), one pane",
      goal: 'at most 1.5× bare',
      checks: (figure) => [atMost(1.5, figure(ROW) / figure(ROW, bare), '× bare')],
    },
  ],
  async run(trial) {
    const prompt = nextBar();
    const session = trial.peer.start(trial.launch(interactive(prompt.text)));
    await trial.screen.waitFor(prompt);
    await sleep(AFTER_LAUNCH_MS);
    const usage = memoryOf(await session.roots());
    trial.recordUsage(ROW, (part) => usage[part]);
  },
};
