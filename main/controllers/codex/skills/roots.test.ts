import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startDeadEnd, writePlugin, writeSkill } from '../../../../e2e/fixtures/plugins';
import { EMPTY_DRAFT } from '../../../../shared/agent/draft';
import { codexPane, echoes } from '../testing/codex-pane';

async function pluginPane(config?: string) {
  const [pane, deadEnd] = await Promise.all([codexPane(echoes), startDeadEnd()]);
  onTestFinished(() => deadEnd.close());
  pane.pane.env = deadEnd.env;
  deadEnd.enablePlugins(pane.codexHome, config);
  writeSkill(path.join(pane.codexHome, 'skills/deploy'), 'demo:deploy', 'local-body');
  return pane;
}

const named = async (pane, name: string) =>
  (await pane.controller.lookup.skills()).skills.filter((skill) => skill.name === name);

const sendPicked = (pane, { name, path: address }) =>
  pane.controller.message(`$${name}`, [], {
    skills: [{ name, path: address }],
    remainder: EMPTY_DRAFT,
  });

test('of two roots with one name the picked one goes, and the budget warning shows', async () => {
  const pane = await pluginPane('skills.max_context_tokens = 50');
  pane.pane.capabilityRoots = ['first', 'second'].map((id) => {
    writePlugin(path.join(pane.cwd, id), id);
    return { id, environment: 'local', path: path.join(pane.cwd, id) };
  });
  await pane.controller.start();
  const skills = await named(pane, 'demo:deploy');
  expect(skills.map(({ source }) => source)).toEqual(['first on local', 'second on local']);
  await sendPicked(pane, skills[1]);
  await pane.until('done');
  expect(pane.model.prompts[0].body.match(/body-\w+|local-body/g)).toEqual(['body-second']);
  expect(await pane.text()).toContain('Exceeded skills context budget');
});

test('with plugins off, or a folder missing, the pane says why there are no skills', async () => {
  const pane = await codexPane(echoes);
  writePlugin(path.join(pane.cwd, 'demo'), 'x');
  pane.pane.capabilityRoots = ['demo', 'gone'].map((id) => ({
    id,
    environment: 'local',
    path: path.join(pane.cwd, id),
  }));
  await pane.controller.start();
  expect(await named(pane, 'demo:deploy')).toEqual([]);
  await pane.send('$demo:deploy');
  await pane.until('done');
  expect(await pane.text()).toMatch(/features.plugins is off.*Cannot list the skills of gone/s);
});
