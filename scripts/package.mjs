import { execFileSync } from 'node:child_process';
import { dirname, resolve } from 'node:path';
import { buildIfStale } from './lib/build.mjs';
import { inRoot } from './lib/paths.mjs';
import { main, run } from './lib/run.mjs';
import { setup } from './lib/setup.mjs';

await main(async () => {
  const runtime = await setup();
  await buildIfStale();
  const version = execFileSync(runtime, ['--print', 'process.versions.electron'], {
    encoding: 'utf8',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  }).trim();
  // On macOS the executable is Electron.app/Contents/MacOS/Electron.
  const folder = process.platform === 'darwin' ? resolve(runtime, '../../../..') : dirname(runtime);
  const targets = process.argv.slice(2);
  return run(process.execPath, [
    inRoot('node_modules', 'electron-builder', 'cli.js'),
    `--config.electronDist=${folder}`,
    `--config.electronVersion=${version}`,
    ...(targets.length > 0 ? targets : ['--dir']),
  ]);
});
