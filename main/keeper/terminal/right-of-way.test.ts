import { expect, test } from 'vitest';
import { RightOfWay } from './right-of-way';

test('floods share one slow rate, and only while keys go to another pane', () => {
  let now = 0;
  const [flood, other, shell] = [1, 2, 3].map(() => new RightOfWay(() => now));
  shell.noteInput(5000);
  expect(flood.pauseAfter(100_000)).toBe(0);

  shell.noteInput(1);
  expect(flood.pauseAfter(40_000)).toBe(20);
  now = 5;
  expect(other.pauseAfter(40_000)).toBe(35);
  expect(shell.pauseAfter(100_000)).toBe(0);
  expect(other.pauseAfter(4_000_000)).toBe(200);
  now = 501;
  expect(flood.pauseAfter(100_000)).toBe(0);
});
