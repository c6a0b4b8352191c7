import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { userEnvironment } from './launch.mjs';

test('what npm adds to the environment does not reach the app', () => {
  const env = userEnvironment(
    {
      HOME: '/home/me',
      NODE_OPTIONS: '--trace-warnings',
      ELECTRON_RUN_AS_NODE: '1',
      npm_lifecycle_event: 'start',
      EDITOR: 'vi',
      npm_config_prefix: '/usr',
      PATH: ['/src/node_modules/.bin', '/npm/lib/node-gyp-bin', '/usr/bin'].join(delimiter),
    },
    null,
  );
  expect(env).toEqual({ HOME: '/home/me', NODE_OPTIONS: '--trace-warnings', PATH: '/usr/bin' });
});

test("outside npm, PATH is the user's own", () => {
  const PATH = '/home/me/node_modules/.bin';
  expect(userEnvironment({ PATH })).toEqual({ PATH });
});

test
  .runIf(process.platform === 'linux')
  .each([[{}], [{ EDITOR: 'vi' }], [{ VISUAL: 'nano', COLOR: 'x' }]])(
  'under the real npm, the user’s %j is all that is set',
  (own) => {
    const folder = mkdtempSync(join(tmpdir(), 'muntin-npm-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'package.json'), '{"scripts": {"start": "node start.mjs"}}');
    writeFileSync(
      join(folder, 'start.mjs'),
      `import { userEnvironment } from ${JSON.stringify(join(__dirname, 'launch.mjs'))};
       const { EDITOR, VISUAL, COLOR } = userEnvironment();
       console.log(JSON.stringify({ EDITOR, VISUAL, COLOR }));`,
    );
    const printed = execFileSync('npm', ['start', '--silent', '--no-update-notifier'], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder, ...own },
    });
    expect(JSON.parse(String(printed))).toEqual(own);
  },
);
