import { expect, test } from 'vitest';
import { paneLabel } from './labels';
import { NO_SHELL_FACTS } from './shell-facts';

test.each([
  ['~/app', {}, 'Shell'],
  ['/home/me/app', {}, 'Shell'],
  ['me@here: ~/app', {}, 'Shell'],
  ['my own', {}, 'my own'],
  ['ls', { isRunning: true }, 'Shell'],
  ['make all', { isRunning: true, program: 'make' }, 'make all'],
  ['me@there: ~/app', { isRunning: true, program: 'ssh' }, 'me@there: ~/app'],
  ['me@here: ~/app', { isRunning: true, program: 'make' }, 'make'],
  [null, { program: 'top' }, 'top'],
])('a shell titled %s, with %j, is called %s', (title, shell, label) => {
  const pane = { kind: 'shell', name: null, argv: [] };
  const status = {
    process: { kind: 'running', pid: 1 },
    cwd: '/home/me/app',
    title,
    shell: { ...NO_SHELL_FACTS, ...shell },
  };
  expect(paneLabel(pane, status)).toBe(label);
});
