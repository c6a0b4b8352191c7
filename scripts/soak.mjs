// The fault test at length: npm run soak -- [FAULTS] [SEED]
import { randomInt } from 'node:crypto';
import { buildIfStale } from './lib/build.mjs';
import { main, ScriptError } from './lib/run.mjs';
import { setup } from './lib/setup.mjs';
import { runEndToEndTests } from './lib/suites.mjs';

await main(async () => {
  const [faults = '200', seed = String(randomInt(1, 1e9)), ...rest] = process.argv.slice(2);
  if (rest.length > 0 || ![faults, seed].every((word) => /^[1-9]\d{0,8}$/.test(word))) {
    throw new ScriptError('Usage: npm run soak -- [FAULTS] [SEED], both whole numbers above 0');
  }
  await setup('test');
  await buildIfStale();
  Object.assign(process.env, { MUNTIN_SOAK_FAULTS: faults, MUNTIN_SOAK_SEED: seed });
  const { passed, failed } = await runEndToEndTests(['e2e/faults.spec.ts']);
  if (passed > 0 && failed === 0) return 0;
  console.log(`For the same faults again: npm run soak -- ${faults} ${seed}`);
  return 1;
});
