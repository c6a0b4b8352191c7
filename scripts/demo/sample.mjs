import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';

const FILES = {
  'README.md': '# greeter\n\nA sample repository. It is removed when the demo ends.\n',
  'TODO.md': '# To do\n\n- Write tests\n- Accept several names\n- Greet in French\n',
  'greet.js': "const [name = 'world'] = process.argv.slice(2);\nconsole.log(`Hello, ${name}!`);\n",
};

/**
 * Makes the demo's repository. Without git it is a plain folder, which serves as well.
 * @param {string} folder
 * @returns {void}
 */
export function createSample(folder) {
  mkdirSync(folder);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  // None of the user's git settings, which could sign the commit or run hooks.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  const author = ['-c', 'user.name=Muntin demo', '-c', 'user.email='];
  for (const args of [
    ['init', '--initial-branch=main'],
    ['add', '.'],
    [...author, 'commit', '-m', 'Add the greeter'],
  ]) {
    spawnSync('git', args, { cwd: folder, env });
  }
}
