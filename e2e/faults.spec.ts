import { expect } from './fixtures/app';
import { test } from './fixtures/codex';
import { AGENTS, BusyWorkspace } from './fixtures/soak/busy-workspace';
import { script } from './fixtures/soak/correspondent';
import { isSoak, orphans } from './fixtures/soak/orphans';
import { planRounds, VICTIMS } from './fixtures/soak/plan';

const faults = Number(process.env.MUNTIN_SOAK_FAULTS ?? VICTIMS.length);
const seed = Number(process.env.MUNTIN_SOAK_SEED ?? 1);

test(`nothing is lost in ${faults} faults, from seed ${seed}`, async ({ muntin, scriptCodex }) => {
  test.skip(process.platform !== 'linux', 'finds orphans through /proc');
  test.setTimeout(120_000 + faults * 60_000);
  const workspace = new BusyWorkspace(muntin, await scriptCodex(script));
  await workspace.open();
  for (const [index, round] of planRounds(faults, AGENTS, seed).entries()) {
    const title = `fault ${index + 1}: ${round.victim}, after ${round.afterMs} ms`;
    await test.step(title, () => workspace.suffer(round));
    if (isSoak) console.log(`${title}; ${workspace.acknowledged} messages so far`);
  }
  expect(workspace.acknowledged).toBeGreaterThan(0);
  await muntin.cli('quit', '--all');
  await expect.poll(() => orphans(muntin, [], [])).toEqual([]);
});
