import { expect, onTestFinished, test, vi } from 'vitest';
import type { Signal } from '../../../shared/terminal/signals';
import { SignalThrottle } from './signal-throttle';

test('of a burst, the first and the last go out, other kinds pass, and no timer stays', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const sent: Signal[] = [];
  const throttle = new SignalThrottle((signal) => sent.push(signal));
  for (let i = 0; i < 1000; i++) throttle.add({ kind: 'notification', title: '', body: `${i}` });
  throttle.add({ kind: 'bell' });
  vi.runAllTimers();
  expect(sent).toMatchObject([{ body: '0' }, { kind: 'bell' }, { body: '999' }]);
});
