import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MuntinApp } from '../peers/muntin';
import { nextBar } from '../probes/framebuffer';
import { quote } from '../shell';
import type { Trial } from '../trial';

/** Opens tabs as a user would: each is in sight while its scrollback fills. */
export async function addFullPanes(trial: Trial, app: MuntinApp, count: number): Promise<void> {
  const lastLine = join(trial.freshFolder(), 'last-line');
  for (let added = 0; added < count; added++) {
    const bar = nextBar();
    writeFileSync(lastLine, `${bar.text}\n`);
    const pane = await app.newPane();
    await app.run(pane, `cat ${quote(trial.stage.files.history)} ${quote(lastLine)}`);
    await trial.screen.waitFor(bar);
    // Left on the screen, the bar could be taken for a later one.
    await app.run(pane, `tail -n ${trial.stage.look.rows} ${quote(trial.stage.files.history)}`);
  }
}
