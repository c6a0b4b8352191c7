import { build } from './lib/build.mjs';
import { STANDALONE } from './lib/bundles.mjs';
import { hasDisplay } from './lib/display.mjs';
import { sandboxFlags, userEnvironment } from './lib/launch.mjs';
import { inRoot } from './lib/paths.mjs';
import { main, run, ScriptError } from './lib/run.mjs';
import { setup } from './lib/setup.mjs';

await main(async () => {
  const runtime = await setup();
  if (!hasDisplay()) throw new ScriptError('There is no display to develop on. Use npm start.');
  const flags = sandboxFlags(runtime);
  await build(Object.keys(STANDALONE));

  // Its own home, so that a broken build never meets the user's real workspace.
  const home = process.env.MUNTIN_HOME ?? inRoot('.dev-home');
  console.log(`MUNTIN_HOME is ${home}`);
  const electronVite = inRoot('node_modules', 'electron-vite', 'bin', 'electron-vite.js');
  return run(process.execPath, [electronVite, 'dev', '--watch', '--', ...flags], {
    env: { ...userEnvironment(), MUNTIN_HOME: home, ELECTRON_EXEC_PATH: runtime },
  });
});
