import { expect, test } from 'vitest';
import { summaryOf } from './request-text';
import { plain } from './text';

test('output loses its escape sequences and keeps its text', () => {
  expect(plain('\x1b[31mred\x1b[0m\r\n\x1b]0;title\x07\tä\x1b(B\x07')).toBe('red\n\tä');
});

test('a summary is one line that hides nothing of the command', () => {
  const summary = summaryOf({
    kind: 'command',
    id: '1',
    item: '1',
    reason: null,
    command: 'echo a\nrm b\r\x1b[2K\u202e',
    cwd: '/repo',
    environment: 'local',
    grants: ['Network access'],
  });
  expect(summary).toBe(
    String.raw`Run echo a\nrm b\u{d}\u{1b}[2K\u{202e} (in /repo on local); Network access`,
  );
});
