import { expect, test } from 'vitest';
import { RightOfWay } from './right-of-way';

test('a flood gives way only while keys go to another pane', () => {
  let now = 0;
  const [flood, shell] = [1, 2].map(() => new RightOfWay(() => now));
  shell.noteInput(5000);
  expect(flood.pauseAfter(100_000)).toBe(0);

  shell.noteInput(1);
  expect(flood.pauseAfter(40_000)).toBe(0);
  now = 5;
  expect(flood.pauseAfter(40_000)).toBe(15);
  expect(shell.pauseAfter(100_000)).toBe(0);
  now = 20;
  expect(flood.pauseAfter(40_000)).toBe(0);
  now = 501;
  expect(flood.pauseAfter(100_000)).toBe(0);
});
