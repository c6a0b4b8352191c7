import { expect, test } from 'vitest';
import { failureMessage, selectionMessage } from './message';

const origin = { label: 'tests', environment: 'build', cwd: '/src' };

test('a selection cannot close its own fence', () => {
  expect(selectionMessage(origin, 'a\n```\nb')).toContain('on build:\n\n````\na\n```\nb\n````');
});

test('long output keeps its end, and says so', () => {
  const output = { text: `${'x\n'.repeat(50_000)}the cause`, isCut: false };
  const message = failureMessage(origin, { line: 'make', code: 2 }, output);
  expect(message).toMatch(/status 2[^]*make[^]*The end of its output[^]*the cause/);
  expect(message.length).toBeLessThan(17_000);
});
