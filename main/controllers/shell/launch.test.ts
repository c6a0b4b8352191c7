import { expect, test } from 'vitest';
import { settingsSchema } from '../../../shared/settings/schema';
import { inherit } from '../../../shared/workspace/inherit';
import { FolderError } from '../../platform/require-folder';
import { fakeHost } from '../../platform/testing/fake-host';
import { closesOn, isPlainShell } from './ending';
import { terminalLaunch } from './launch';

const shell = { kind: 'shell', argv: [] };
const FILES = { '/w': 'folder', '/root': 'locked', '/bin/zsh': '', '/home/me/sh': '' };

function argv(pane, { platform = 'linux', settings = {}, cwd = '/w', files = FILES, env } = {}) {
  const { program, args } = terminalLaunch(
    pane,
    cwd,
    settingsSchema.parse(settings),
    env ?? { SHELL: '/bin/zsh' },
    fakeHost(platform, files),
  );
  return [program, ...args];
}

test('a shell pane runs the login shell, or the one in settings', () => {
  expect(argv(shell)).toEqual(['/bin/zsh']);
  expect(argv(shell, { platform: 'darwin' })).toEqual(['/bin/zsh', '-l']);
  const settings = { shell: { program: '~/sh', args: ['~'] } };
  expect(argv(shell, { settings })).toEqual(['/home/me/sh', '~']);
  expect(() => argv(shell, { settings: { shell: { program: 'gone' } } })).toThrow('program: gone');
});

test('arguments are untouched, and a line goes through the shell', () => {
  const words = ['/bin/zsh', '~/x', '$HOME', '', '*'];
  expect(argv({ kind: 'command', argv: words })).toEqual(words);
  const line = { kind: 'command', argv: [], commandLine: 'a | b' };
  expect(argv(line)).toEqual(['/bin/zsh', '-c', 'a | b']);
});

test('Windows gets PowerShell 7 if it has it, and else its own', () => {
  const own = 'D:\\Win\\System32\\WindowsPowerShell\\v1.0\\powershell.exe';
  const seven = 'C:\\Program Files\\PowerShell\\7\\pwsh.exe';
  const files = { 'C:\\w': 'folder', [own]: '' };
  const env = { SYSTEMROOT: 'D:\\Win', SHELL: '/usr/bin/bash' };
  const on = { platform: 'win32', cwd: 'C:\\w', files, env };
  expect(argv(shell, on)).toEqual([own, '-NoLogo']);
  const line = { kind: 'command', argv: [], commandLine: 'dir' };
  const newer = { ...on, files: { ...files, [seven]: '' } };
  expect(argv(line, newer)).toEqual([seven, '-NoLogo', '-Command', 'dir']);
});

test.each([
  ['/gone', 'no such folder: /gone'],
  ['/bin/zsh', 'not a folder: /bin/zsh'],
  ['/root', 'no permission to enter the folder /root'],
])('%s is no folder to start in', (cwd, cause) => {
  expect(() => argv(shell, { cwd })).toThrow(new FolderError(cause));
});

test('a folder is inherited within an environment, and never across two', () => {
  const source = { environment: 'build', cwd: '/srv' };
  expect(inherit(source)).toEqual(source);
  expect(inherit(source, 'build')).toEqual(source);
  expect(inherit(source, 'local')).toEqual({ environment: 'local' });
  expect(inherit(undefined)).toEqual({ environment: 'local' });
});

test('which exits close a pane', () => {
  const closes = (kind, code, closeOnExit = {}, stopped = false) =>
    closesOn({ code, stopped }, { kind }, settingsSchema.parse({ closeOnExit }));
  expect([closes('shell', 0), closes('shell', 1), closes('command', 0)]).toEqual([
    true,
    false,
    false,
  ]);
  expect(closes('shell', 0, { shell: 'never' })).toBe(false);
  expect(closes('command', 1, { command: 'always' })).toBe(true);
  expect(closes('command', 0, { command: 'always' }, true)).toBe(false);
});

test('a shell whose arguments may hold a command does not start unasked', () => {
  const isPlain = (...words) => isPlainShell({ kind: 'shell', argv: words });
  expect([isPlain(), isPlain('-l', '--norc')]).toEqual([true, true]);
  expect([isPlain('-c', 'make'), isPlain('x.sh'), isPlain('--command=ls')]).not.toContain(true);
});
