import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { openPane } from '../../keeper/testing/test-pane';
import { inject } from '../inject';
import { writeScripts } from '../scripts';

/** A real shell on a real keeper, with these files in its home. */
export async function openShell(
  name,
  files: Record<string, string>,
  args: string[] = [],
  env = {},
) {
  const pane = await openPane();
  const home = realpathSync(pane.cwd);
  // Without this folder, fish reads every manual page in the background.
  mkdirSync(path.join(home, '.local/share/fish/generated_completions'), { recursive: true });
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
    writeFileSync(path.join(home, file), `${text}\n`);
  }
  const launch = {
    program: path.resolve('/usr/bin', name),
    args,
    cwd: home,
    env: {
      PATH: '/usr/bin:/bin',
      HOME: home,
      TERM: 'xterm-256color',
      LANG: 'C.UTF-8',
      MUNTIN_BIN: '/our bin',
      ...env,
    },
  };
  const scripts = writeScripts(path.join(home, "it's $odd `data`"))!;
  pane.run = 'run';
  pane.pid = await pane.keeper.spawn(pane.id, pane.run, inject(launch, scripts, 'linux'));
  await pane.see(/[$#>]$/);
  const facts = () => pane.events.findLast((event) => event.type === 'facts')!.facts;
  const until = (read) => expect.poll(read, { interval: 10 });
  const run = async (line: string) => {
    const before = facts().shell?.ended?.at;
    await pane.type(`${line}\r`);
    await until(() => facts().shell?.ended?.at).not.toBe(before);
    await pane.see(/[$#>]$/);
    return (await pane.keeper.lastOutput(pane.id)).text;
  };
  return { pane, home, facts, until, run };
}
