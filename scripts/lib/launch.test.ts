import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { userEnvironment } from './launch.mjs';

test('what npm adds to the environment does not reach the app', () => {
  const env = userEnvironment({
    HOME: '/home/me',
    NODE_OPTIONS: '--trace-warnings',
    ELECTRON_RUN_AS_NODE: '1',
    npm_lifecycle_event: 'start',
    npm_config_prefix: '/usr',
    PATH: ['/src/node_modules/.bin', '/npm/lib/node-gyp-bin', '/usr/bin'].join(delimiter),
  });
  expect(env).toEqual({ HOME: '/home/me', NODE_OPTIONS: '--trace-warnings', PATH: '/usr/bin' });
});

test("outside npm, PATH is the user's own", () => {
  const PATH = '/home/me/node_modules/.bin';
  expect(userEnvironment({ PATH })).toEqual({ PATH });
});
