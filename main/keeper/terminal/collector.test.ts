import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Collector } from './collector';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function afterParking(blocks: number) {
  const collect = vi.fn<() => void>();
  const collector = new Collector(collect);
  for (let block = 0; block < blocks; block++) collector.noteParked();
  const type = (seconds: number) => {
    for (let key = 0; key < seconds * 2; key++) {
      collector.noteActivity();
      vi.advanceTimersByTime(500);
    }
  };
  return { collect, type };
}

test('a few parked lines are not worth a pause', () => {
  const { collect } = afterParking(5);
  vi.runAllTimers();
  expect(collect).not.toHaveBeenCalled();
});

test('a collection waits until the typing stops', () => {
  const { collect, type } = afterParking(100);
  type(20);
  expect(collect).not.toHaveBeenCalled();
  vi.runAllTimers();
  expect(collect).toHaveBeenCalledOnce();
});

test('output that never stops does not put it off for ever', () => {
  const { collect, type } = afterParking(100);
  type(200);
  expect(collect).toHaveBeenCalledOnce();
});
