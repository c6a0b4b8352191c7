import { parseArgs } from 'node:util';
import { main } from './lib/run.mjs';
import { setup } from './lib/setup.mjs';

await main(async () => {
  const { values } = parseArgs({ options: { test: { type: 'boolean' } } });
  console.log(`Ready. Electron is ${await setup(values.test ? 'test' : 'app')}`);
});
