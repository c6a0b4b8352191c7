import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { FloodMeter, offTheClock } from './flood-meter';
import { MAX_UNACKNOWLEDGED_BYTES, ViewFeed } from './view-feed';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watch(snapshotBytes = 10, screensFirstMs = 0) {
  const meter = new FloodMeter();
  const sent: string[] = [];
  let owed = 0;
  const feed = new ViewFeed(
    {
      snapshot: (scope) => ({
        kind: 'snapshot',
        scope,
        cols: 80,
        rows: 24,
        bytes: new Uint8Array(snapshotBytes),
      }),
      isFlooding: () => meter.isFlooding,
    },
    (frame) => {
      if (frame.kind !== 'resize') owed += frame.bytes.length;
      sent.push(
        frame.kind === 'snapshot'
          ? frame.isPassing
            ? 'passing'
            : frame.scope
          : frame.kind === 'data'
            ? `${frame.bytes.length}`
            : 'resize',
      );
    },
    screensFirstMs,
  );
  const print = (bytes: number) => {
    meter.add(bytes);
    feed.output(new Uint8Array(bytes));
  };
  const ack = () => {
    const bytes = owed;
    owed = 0;
    feed.ack(bytes);
  };
  /** Prints this much every 10 ms. */
  const run = (ms: number, bytes: number, acks: boolean) => {
    for (let time = 0; time < ms; time += 10) {
      if (bytes > 0) print(bytes);
      if (acks) ack();
      vi.advanceTimersByTime(10);
    }
  };
  return { feed, sent, print, ack, run, owed: () => owed };
}

test('the first chunk goes at once, the next are joined, and then no timer runs', () => {
  const { sent, print } = watch();
  for (const bytes of [1, 2, 3]) print(bytes);
  expect(sent).toEqual(['view', '1']);
  vi.advanceTimersByTime(8);
  expect(sent).toEqual(['view', '1', '5']);
  expect(vi.getTimerCount()).toBe(0);
});

test('an image of megabytes goes as bytes, but a stalled view is not owed images without end', () => {
  const { feed, owed } = watch();
  const pour = (megabytes: number) => {
    for (let i = 0; i < megabytes * 10; i++) feed.output(new Uint8Array(100_000), true);
    feed.flush();
  };
  pour(8);
  expect(owed()).toBe(8_000_010);
  pour(40);
  expect(owed()).toBeLessThan(22_000_000);
});

test('a rush of output is held while it grows, and a view is spared one that becomes a flood', () => {
  const { sent, print, ack } = watch();
  const rush = (batches: number) => {
    for (let count = 0; count < batches; count++) {
      print(64_000);
      vi.advanceTimersByTime(2);
    }
    ack();
  };
  rush(3);
  expect(sent).toEqual(['view']);
  vi.advanceTimersByTime(1000);
  expect(sent).toEqual(['view', '192000']);
  ack();
  rush(10);
  expect(sent.slice(2)).toEqual(['passing']);
});

test('a resize keeps its place in the stream', () => {
  const { feed, sent, print } = watch();
  print(1);
  print(2);
  feed.resize(100, 30);
  print(3);
  vi.runAllTimers();
  expect(sent).toEqual(['view', '1', '2', 'resize', '3']);
});

test.each([500, 5000])('a steady %i bytes every 10 ms stay bytes', (bytes) => {
  const { sent, run } = watch();
  run(20_000, bytes, true);
  expect(new Set(sent.slice(1))).toEqual(new Set([`${bytes}`]));
});

test('a flood is shown as paced screens, and ends in one full snapshot', () => {
  const { sent, run, print } = watch();
  run(1000, 200_000, true);
  run(500, 0, true);
  print(1);
  expect(sent.join(' ')).toMatch(/^view (200000 ){2}(passing ){15,21}screen view 1$/);
});

test('the end of a flood shows before the next screen is due', () => {
  const { sent, print, ack } = watch();
  ack();
  print(1_000_000);
  ack();
  print(1);
  vi.advanceTimersByTime(20);
  expect(sent).toEqual(['view', 'passing', 'screen']);
  ack();
  print(1);
  vi.advanceTimersByTime(20);
  expect(sent).toHaveLength(3);
});

test('a passing screen that turns out to be the last is sent again, to be drawn', () => {
  const { sent, print, ack } = watch();
  ack();
  print(1_000_000);
  ack();
  vi.advanceTimersByTime(20);
  expect(sent).toEqual(['view', 'passing', 'screen']);
});

test.each([5000, 200_000])(
  'a view that stalls under %i bytes every 10 ms costs nothing more',
  (bytes) => {
    const { sent, run, ack, owed } = watch();
    run(10_000, bytes, false);
    expect(owed()).toBeLessThan(MAX_UNACKNOWLEDGED_BYTES + 2 * bytes);
    vi.advanceTimersByTime(1000);
    expect(vi.getTimerCount()).toBe(0);
    sent.length = 0;
    ack();
    expect(sent).toEqual(['view']);
  },
);

test('a slow snapshot does not pass for the end of a flood', () => {
  const meter = new FloodMeter();
  meter.add(1_000_000);
  offTheClock(() => vi.advanceTimersByTime(1000));
  expect(meter.isFlooding).toBe(true);
  vi.advanceTimersByTime(200);
  expect(meter.isFlooding).toBe(false);
});

test('nor does a pause in reading it', () => {
  const meter = new FloodMeter();
  meter.add(1_000_000);
  meter.excuse(200);
  vi.advanceTimersByTime(300);
  expect(meter.isFlooding).toBe(true);
  vi.advanceTimersByTime(100);
  expect(meter.isFlooding).toBe(false);
});

test('a large snapshot does not count as falling behind', () => {
  const { sent, print } = watch(5 * MAX_UNACKNOWLEDGED_BYTES);
  print(1);
  expect(sent).toEqual(['view', '1']);
});

test('a long history follows the screen, once the view has taken that', () => {
  const { sent, print, ack } = watch(10, 16);
  print(3);
  vi.runAllTimers();
  expect(sent).toEqual(['screen']);
  ack();
  print(4);
  expect(sent).toEqual(['screen', 'view', '4']);
});

test('a new shell’s prompt goes ahead of a long history', () => {
  const { sent, print, run } = watch(10, 300);
  run(100, 0, true);
  print(3);
  run(100, 0, true);
  expect(sent).toEqual(['screen', 'screen']);
  run(200, 0, true);
  expect(sent).toEqual(['screen', 'screen', 'view']);
});
