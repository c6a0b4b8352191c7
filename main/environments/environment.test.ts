import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSshd, type Sshd } from '../../e2e/fixtures/sshd';
import { settingsSchema } from '../../shared/settings/schema';
import { Environments } from './environments';
import { farScript, forAnyShell } from './far-script';

let sshd: Sshd;
beforeAll(async () => void (sshd = await startSshd()));
afterAll(() => sshd.close());

function environments() {
  const box = { command: ['env', 'FAR_MARKER=box', `HOME=${sshd.home}`] };
  return new Environments({
    settings: () => settingsSchema.parse({ environments: { far: sshd.setting, box } }),
    userVariables: async () => ({ PATH: '/usr/bin:/bin' }),
  });
}

test.each(['sh', 'bash', 'zsh', 'fish'])('arguments stay data under a login %s', async (shell) => {
  const unit = fc.constantFrom(...'\'"\\%!$`\n\t ~*;&|(){}#-07sé😀'.match(/./gsu)!);
  const words = await fc.sample(fc.string({ unit }), { seed: 1, numRuns: 300 });
  const line = forAnyShell(farScript({ argv: ['printf', '%s\\0', ...words] }));
  const env = { PATH: '/usr/bin:/bin', HOME: sshd.home, LANG: 'C.UTF-8' };
  const printed = execFileSync(shell, ['-c', line], { env, encoding: 'utf8' });
  expect(printed.split('\0').slice(0, -1)).toEqual(words);
});

test.each(['far', 'box'])('a command runs in its folder on %s, or nowhere', async (id) => {
  const folder = `-${id} '$(touch x)'`;
  mkdirSync(path.join(sshd.home, folder));
  const environment = await environments().find(id);
  const argv = ['sh', '-c', 'echo "$FAR_MARKER $PWD $GIVEN"'];
  const { stdout } = await environment.run({ argv, cwd: `~/${folder}`, env: { GIVEN: "$a'b" } });
  const marker = id === 'far' ? sshd.marker : 'box';
  expect(String(stdout)).toBe(`${marker} ${sshd.home}/${folder} $a'b\n`);
  const missing = await environment.run({ argv, cwd: '~/missing' });
  expect([missing.code, String(missing.stdout)]).toEqual([1, '']);
});

test('an environment is ready with its facts, or failed with the reason', async () => {
  const all = environments();
  expect(await all.connect('far')).toMatchObject({ home: sshd.home, os: 'linux' });
  sshd.cut();
  await expect(all.connect('far')).rejects.toThrow(/Connection (closed|reset)/);
  expect(all.state('far')?.kind).toBe('failed');
  sshd.restore();
  await all.connect('far');
  expect(all.state('far')?.kind).toBe('ready');
  await expect(all.find('other')).rejects.toThrow('unknown environment "other"');
});
