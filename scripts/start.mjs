import { buildIfStale } from './lib/build.mjs';
import { launchApp } from './lib/launch.mjs';
import { main } from './lib/run.mjs';
import { setup } from './lib/setup.mjs';

await main(async () => {
  const runtime = await setup();
  await buildIfStale();
  return launchApp(runtime, { args: process.argv.slice(2) }).exited;
});
