import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { micromamba } from './micromamba.mjs';
import { inCache } from './paths.mjs';
import { isOnPath } from './run.mjs';

/**
 * Debian has no PowerShell, so the tests of its integration get conda-forge's.
 * @returns {string} The executable, or nothing if it cannot be had here.
 */
export function ensurePowerShell() {
  const prefix = inCache('powershell');
  // A prefix cannot be moved once made, so this tells a whole one from an interrupted one.
  const complete = join(prefix, 'complete');
  if (!existsSync(complete)) {
    if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
      return skip();
    }
    console.log(`Installing PowerShell from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    try {
      micromamba(['create', '--yes', '--prefix', prefix, '-c', 'conda-forge', 'powershell=7.6']);
    } catch (error) {
      console.log(String(error));
      return skip();
    }
    writeFileSync(complete, '');
  }
  return join(prefix, 'bin', 'pwsh');
}

/** @returns {string} */
function skip() {
  console.log("PowerShell's tests are skipped: set MUNTIN_TEST_PWSH to the path of a pwsh.");
  return '';
}
