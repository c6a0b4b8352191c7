import path from 'node:path';
import { CARRY_IN_CMD, CARRY_IN_SH } from '../install/carried-variables';
import { ensureFile } from '../platform/ensure-file';
import { log } from '../platform/log';

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * Writes the `muntin` that panes find on their PATH. It is rewritten at each start, so a shell
 * that outlives an upgrade runs the new build.
 */
export function writeCliShim(bin: string, executable: string, script: string): void {
  const [name, text] =
    process.platform === 'win32'
      ? [
          'muntin.cmd',
          `@setlocal\r\n${CARRY_IN_CMD}@set ELECTRON_RUN_AS_NODE=1\r\n@"${executable}" "${script}" %*\r\n`,
        ]
      : [
          'muntin',
          `#!/bin/sh\n${CARRY_IN_SH} ELECTRON_RUN_AS_NODE=1 exec ${quote(executable)} ${quote(script)} "$@"\n`,
        ];
  writeScript(path.join(bin, name), text);
  if (process.platform === 'win32') return;
  // The shell integration runs a typed `claude` through this, which must work with the app gone.
  const adopt = [
    '#!/bin/sh',
    `[ -x ${quote(executable)} ] && [ -r ${quote(script)} ] || exec "$@"`,
    `${CARRY_IN_SH} ELECTRON_RUN_AS_NODE=1 exec ${quote(executable)} ${quote(script)} adopt-agent -- "$@"`,
  ];
  writeScript(path.join(bin, 'muntin-adopt'), `${adopt.join('\n')}\n`);
}

export function writeScript(file: string, text: string): void {
  try {
    ensureFile(file, text, 0o700);
  } catch (error) {
    // A full disk must not keep the user from their panes.
    log(`cannot write ${file}`, error);
  }
}
