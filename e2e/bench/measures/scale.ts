import { muntin, MuntinApp } from '../peers/muntin';
import { FedShell } from '../probes/fed-shell';
import { nextBar } from '../probes/framebuffer';
import { memoryOf } from '../probes/processes';
import { quote, repeated } from '../shell';
import { atMost, type Measure } from './measure';

/** The work comes in equal parts. If time grows no faster than it, the last takes no longer. */
const PARTS = [1, 2, 3, 4, 5];
/** What two timings of the same work can differ by. */
const TIME_NOISE = 1.25;
const MEMORY_NOISE = 1.1;
const PANES_A_PART = 100;
const MEGABYTES_A_PART = 200;

const panesRow = (part: number): string => `Seconds for the 100 up to ${part * PANES_A_PART}`;
const timeRow = (part: number): string => `Seconds for the 200 MB up to ${part * MEGABYTES_A_PART}`;
const memoryRow = (part: number): string => `PSS in MB, at ${part * MEGABYTES_A_PART}`;

export const manyPanes: Measure = {
  name: 'panes',
  title: 'Opening 500 panes',
  peers: [muntin],
  targets: [
    {
      title: '500 panes',
      goal: 'time grows no faster than the work',
      checks: (figure) => [
        atMost(TIME_NOISE, figure(panesRow(5)) / figure(panesRow(1)), '× for the last fifth'),
      ],
    },
  ],
  async run(trial) {
    const app = new MuntinApp(trial.launch()).start();
    let pane = await app.firstPane();
    for (const part of PARTS) {
      const started = performance.now();
      for (let count = 0; count < PANES_A_PART; count++) pane = await app.newPane();
      // The window must have kept up too.
      const bar = nextBar();
      await app.run(pane, `printf ${quote(bar.text.replaceAll('\x1b', '\\033'))}`);
      await trial.screen.waitFor(bar);
      trial.record(panesRow(part), (performance.now() - started) / 1000);
    }
    trial.record('PSS in MB, at 500', memoryOf(await app.roots()).all);
  },
};

export const gigabyte: Measure = {
  name: 'gigabyte',
  title: '1 GB of output',
  peers: [muntin],
  targets: [
    {
      title: '1 GB of output',
      goal: 'time grows no faster than the work; memory levels off',
      checks(figure) {
        const peak = (...parts: number[]): number =>
          Math.max(...parts.map((part) => figure(memoryRow(part))));
        return [
          atMost(TIME_NOISE, figure(timeRow(5)) / figure(timeRow(1)), '× for the last fifth'),
          atMost(MEMORY_NOISE, peak(4, 5) / peak(1, 2, 3), '× the memory after 600 MB'),
        ];
      },
    },
  ],
  async run(trial) {
    const folder = trial.freshFolder();
    const shell = new FedShell(folder, trial.screen);
    trial.endings.add(() => shell.close());
    const app = new MuntinApp(trial.launch(shell.script, folder)).start();
    await shell.ready(trial.stage.look);
    const roots = await app.roots();
    const memory = new Map<number, number>();
    for (const part of PARTS) {
      trial.record(
        timeRow(part),
        await shell.time(repeated(trial.stage.files.log, MEGABYTES_A_PART)),
      );
      memory.set(part, memoryOf(roots).all);
    }
    for (const [part, megabytes] of memory) trial.record(memoryRow(part), megabytes);
  },
};
