import { setTimeout as sleep } from 'node:timers/promises';
import { bare } from '../peers/bare';
import { muntin } from '../peers/muntin';
import { alacritty, kitty } from '../peers/native';
import type { Peer } from '../peers/peer';
import { tmux } from '../peers/tmux';
import { FedShell } from '../probes/fed-shell';
import { countDraws } from '../probes/page-clock';
import { quote, repeated } from '../shell';
import { geometricMean } from '../statistics';
import { WORKLOADS, type Block } from '../workloads';
import { atLeast, type Measure } from './measure';

/** Keeps one workload's tidying up, such as a garbage collection, out of the next one's time. */
const REST_MS = 300;
/** Long enough for a steady rate. A peer that took longer is given less in the next round. */
const ENOUGH_SECONDS = 1.5;
/** A screenful, so that finding fonts weighs no more on a peer that is given less. */
const WARM_UP_BYTES = 8192;
const MEAN = 'Geometric mean';

/** How many blocks each peer gets through in ENOUGH_SECONDS, by its name and the workload's. */
const enoughBlocks = new Map<string, number>();

export const throughput: Measure = {
  name: 'throughput',
  title: 'Throughput, MB/s',
  peers: [muntin, bare, alacritty, kitty, tmux],
  targets: [
    {
      title: 'Output throughput, geometric mean',
      goal: 'at least 1.0× Alacritty, and no workload under 1.2× bare',
      checks(figure) {
        const ratio = (row: string, peer: Peer): number => figure(row) / figure(row, peer);
        const worst = Math.min(...WORKLOADS.map(({ name }) => ratio(name, bare)));
        return [
          atLeast(1, ratio(MEAN, alacritty), '× Alacritty'),
          atLeast(1.2, worst, '× bare at worst'),
        ];
      },
    },
  ],
  async run(trial) {
    const { peer, stage } = trial;
    const folder = trial.freshFolder();
    const shell = new FedShell(folder, trial.screen);
    const launch = trial.launch(shell.script, folder);
    trial.endings.add(() => shell.close());
    const page = peer.open ? await peer.open(launch) : void peer.start(launch);
    await shell.ready(stage.look);

    const drawRates = new Map<string, number>();
    const measure = async ({ name, file, bytes }: Block): Promise<number> => {
      const key = `${peer.name} ${name}`;
      const blocks = Math.min(stage.megabytes, enoughBlocks.get(key) ?? Infinity);
      await shell.time(`head -c ${WARM_UP_BYTES} ${quote(file)}; printf '\\030\\033[0m'`);
      await sleep(REST_MS);
      const draws = page && (await countDraws(page));
      const seconds = await shell.time(repeated(file, blocks));
      if (draws) drawRates.set(name, (await draws()) / seconds);
      enoughBlocks.set(key, Math.ceil((blocks / seconds) * ENOUGH_SECONDS));
      const rate = (blocks * bytes) / 1e6 / seconds;
      trial.record(name, rate);
      return rate;
    };
    const rates: number[] = [];
    for (const block of stage.files.blocks) rates.push(await measure(block));
    trial.record(MEAN, geometricMean(rates));
    await shell.time('stty opost');
    await measure(stage.files.build);
    for (const [name, rate] of drawRates) trial.record(`Screens a second: ${name}`, rate);
  },
};
