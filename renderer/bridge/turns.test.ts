import { expect, test, vi } from 'vitest';
import { inTurn, leaveTurn } from './turns';

test('the first task runs at once, and the rest one at a time, each once', () => {
  vi.useFakeTimers();
  const ran: string[] = [];
  const task = (name: string) => () => void ran.push(name);
  const [a, b, c, d] = [task('a'), task('b'), task('c'), task('d')];
  for (const each of [a, b, c, d, b, a]) inTurn(each);
  leaveTurn(c);
  expect(ran).toEqual(['a']);
  vi.advanceTimersToNextTimer();
  expect(ran).toEqual(['a', 'b']);
  vi.runAllTimers();
  expect(ran).toEqual(['a', 'b', 'd', 'a']);
  vi.useRealTimers();
});
