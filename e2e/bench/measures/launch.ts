import { setTimeout as sleep } from 'node:timers/promises';
import { bare } from '../peers/bare';
import { muntin, MuntinApp } from '../peers/muntin';
import { nextBar, type Bar } from '../probes/framebuffer';
import { interactive } from '../shell';
import type { Trial } from '../trial';
import { until } from '../until';
import { addFullPanes } from './full-panes';
import { atMost, type Measure } from './measure';

const ONE = 'One pane';
const RESTARTED = '50 panes, started anew';
const ALL_RUNNING = '50 panes, until all of them run';
const REJOINED = '50 panes, still running';
const PANES = 50;
/** Each launch leaves a prompt and a divider. */
const PROMPTS_ON_SCREEN = 25;
/** Lets the keeper finish saving and parking the histories that it has just loaded. */
const REST_MS = 6000;
/** Chromium caches a script's code only once it has seen the script twice. */
const WARM_UP_LAUNCHES = 2;
const CACHE_WRITE_MS = 1500;

export const launch: Measure = {
  name: 'launch',
  title: 'Launch to a prompt, ms',
  peers: [muntin, bare],
  targets: [
    {
      title: 'Launch to a usable prompt',
      goal: 'at most 1.5× bare; restoring 50 panes, 2×',
      checks: (figure) => [
        atMost(1.5, figure(ONE) / figure(ONE, bare), '× bare'),
        atMost(2, figure(REJOINED) / figure(ONE, bare), '× with 50 running'),
        atMost(2, figure(RESTARTED) / figure(ONE, bare), '× with 50 started anew'),
      ],
    },
  ],
  async run(trial) {
    const folder = await trial.keptFolder('launch', async (home) => {
      for (let count = 0; count < WARM_UP_LAUNCHES; count++) {
        await timeLaunch(trial, home);
        await sleep(CACHE_WRITE_MS);
        trial.endings.run();
      }
    });
    trial.record(ONE, await timeLaunch(trial, folder));
    trial.endings.run();
    if (trial.peer === muntin) await restore(trial);
  },
};

const recentPrompts = new Map<string, string[]>();

/** In a colour that the folder's restored screen does not have. */
function promptFor(folder: string): Bar {
  const recent = recentPrompts.get(folder) ?? [];
  let bar = nextBar();
  while (recent.includes(bar.text)) bar = nextBar();
  recentPrompts.set(folder, [...recent, bar.text].slice(-PROMPTS_ON_SCREEN));
  return bar;
}

/** From the spawn to the pixels of the prompt. */
async function timeLaunch(trial: Trial, folder: string): Promise<number> {
  const prompt = promptFor(folder);
  const setUp = trial.launch(interactive(prompt.text), folder);
  const started = performance.now();
  trial.peer.start(setUp);
  await trial.screen.waitFor(prompt);
  return performance.now() - started;
}

async function restore(trial: Trial): Promise<void> {
  const folder = await trial.keptFolder('restore', async (home) => {
    const app = new MuntinApp(trial.launch(interactive(), home)).start();
    await app.firstPane();
    await addFullPanes(trial, app, PANES - 1);
  });
  const prompt = promptFor(folder);
  const app = new MuntinApp(trial.launch(interactive(prompt.text), folder));
  const timeStart = async (row: string): Promise<number> => {
    const started = performance.now();
    app.start();
    await trial.screen.waitFor(prompt);
    trial.record(row, performance.now() - started);
    return started;
  };

  const started = await timeStart(RESTARTED);
  await until('every pane to run', async () => {
    const panes = await app.ask('pane.list', {});
    return panes.filter(({ process }) => process === 'running').length === PANES;
  });
  trial.record(ALL_RUNNING, performance.now() - started);
  await sleep(REST_MS);
  app.quit();
  await until('the window to go', () => Promise.resolve(!trial.screen.shows(prompt)));
  await timeStart(REJOINED);
}
