import { setTimeout as sleep } from 'node:timers/promises';
import { startScriptedModel, type Part, type Script } from '../../fixtures/scripted-model.mjs';
import { muntin, MuntinApp, rowsOf } from '../peers/muntin';
import type { Trial } from '../trial';
import { until } from '../until';
import { BUSY_KEYS, recordEchoes, withinTwoFrames } from './echo';
import type { Measure } from './measure';

const AGENTS = 10;
const WORD_MS = 20;
/** A minute's worth, which outlasts the typing. */
const WORDS = 3000;
const WORDS_A_PARAGRAPH = 40;
const OPENING = 'Streaming';

export const codex: Measure = {
  name: 'codex',
  title: 'Key to echo beside ten Codex streams, ms',
  peers: [muntin],
  targets: [withinTwoFrames('Ten Codex panes streaming at once: echo in a shell, p99')],
  async run(trial) {
    const app = new MuntinApp(trial.launch());
    await scriptCodex(trial, app, () => [{ say: answer() }]);
    const page = await app.open();
    const shell = await app.firstPane();
    const agent = { kind: 'codex', ignoreMemory: true } as const;
    const shown = await app.fourBeside(shell, agent);
    const hidden = await Promise.all(
      Array.from({ length: AGENTS - shown.length }, () => app.newPane(agent)),
    );
    const agents = [...shown, ...hidden];
    await agentsAreIdle(app);
    await app.focus(page, shell);
    await Promise.all(agents.map((pane) => app.ask('agent.send', { pane, text: 'Go on' })));
    for (const pane of agents) await app.waitForText(pane, OPENING);
    await recordEchoes(trial, page, rowsOf(shell), BUSY_KEYS, async () => {
      const panes = await app.ask('pane.list', {});
      if (panes.filter(({ activity }) => activity === 'working').length < AGENTS) {
        throw new Error('A stream ended before the typing did.');
      }
    });
  },
};

/** Points the app's Codex at a model on the loopback. Call it before the app starts. */
export async function scriptCodex(trial: Trial, app: MuntinApp, script: Script): Promise<void> {
  const model = await startScriptedModel(script);
  trial.endings.add(() => void model.close());
  model.configure(app.codexHome);
}

export async function agentsAreIdle(app: MuntinApp): Promise<void> {
  await until('Codex to start', async () =>
    (await app.ask('pane.list', {})).every(
      ({ kind, process, activity }) =>
        kind !== 'codex' || (process === 'running' && activity === 'idle'),
    ),
  );
}

function answer(): Part[] {
  const words = Array.from({ length: WORDS }, (_, index) => {
    const word = index % 7 === 0 ? `\`name${index}\`` : `word${index}`;
    const gap = (index + 1) % WORDS_A_PARAGRAPH === 0 ? '.\n\n' : ' ';
    return [sleep(index * WORD_MS, undefined, { ref: false }), word + gap];
  });
  return [`${OPENING} `, ...words.flat()];
}
