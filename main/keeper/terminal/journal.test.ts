import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_APPEARANCE } from '../../../shared/terminal/appearance';
import { Mirror } from '../mirror/mirror';
import { Journal } from './journal';

function start(scrollback = 1000) {
  const state = { isFlooding: false, tail: '', output: [] as string[], commands: [] as string[] };
  const mirror: Mirror = new Mirror({
    cols: 20,
    rows: 5,
    scrollback,
    appearance: DEFAULT_APPEARANCE,
    onReply: () => {},
    onTitle: () => {},
    onCwd: () => {},
    onErase: () => journal.beforeErase(),
  });
  const journal = new Journal({
    mirror,
    isFlooding: () => state.isFlooding,
    write: (source, text) => {
      if (source === 'tail') state.tail = text;
      else state[source].push(...text.split('\n').filter(Boolean));
    },
  });
  const print = (text: string) => {
    mirror.write(Buffer.from(text.replaceAll('\n', '\r\n')), state.isFlooding);
    journal.noteOutput();
  };
  return { state, mirror, journal, print };
}

test('each line is handed over once, however output is cut, read and resized', async () => {
  const step = fc.record({
    length: fc.integer({ min: 1, max: 150 }),
    after: fc.constantFrom('nothing', 'read', 'resize'),
    cols: fc.integer({ min: 10, max: 40 }),
    rows: fc.integer({ min: 2, max: 12 }),
  });
  const line = fc.oneof(fc.constant('same'), fc.stringMatching(/^[a-c]{1,70}$/));
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 40, size: 'max' }), fc.array(step), (lines, steps) => {
      const { state, mirror, journal, print } = start();
      let rest = lines.map((each) => `${each}\n`).join('');
      for (const { length, after, cols, rows } of steps) {
        // xterm does not rewrap the cursor's own line, so a resize comes between lines.
        const end = after === 'resize' ? rest.indexOf('\n', length) + 1 || rest.length : length;
        print(rest.slice(0, end));
        rest = rest.slice(end);
        if (after === 'read') journal.catchUp();
        if (after === 'resize') journal.around(() => mirror.resize(cols, rows));
      }
      print(rest);
      journal.finish();
      expect(state.output).toEqual(lines);
      expect(state.tail).toBe('');
    }),
    { seed: 8, numRuns: 80 },
  );
});

test('what is cleared or scrolls away between two reads is kept', () => {
  const { state, journal, print } = start(40);
  const numbers = Array.from({ length: 200 }, (_, n) => `line ${n}`);
  for (const line of numbers) print(`${line}\n`);
  print('cleared\n\x1b[H\x1b[2J\x1b[3Jreset\n\x1bclast words');
  journal.finish();
  expect(state.output).toEqual([...numbers, 'cleared', 'reset', 'last words']);
});

test('a line that is being typed is a tail, and becomes one command', () => {
  const { state, journal, print } = start();
  print('$ ma');
  journal.catchUp();
  expect(state).toMatchObject({ tail: '$ ma', output: [] });
  print('ke\n');
  journal.noteCommand('make');
  expect(state).toMatchObject({ tail: '', output: [], commands: ['$ make'] });
  journal.stop();
});

test('a flood gives its screen while it lasts, and then what the scrollback holds', () => {
  const { state, journal, print } = start(50);
  state.isFlooding = true;
  for (let n = 0; n < 500; n++) print(`line ${n}\n`);
  journal.catchUp();
  expect(state.output).toEqual([]);
  expect(state.tail).toContain('line 499');
  state.isFlooding = false;
  journal.catchUp();
  expect(state.output).toEqual(Array.from({ length: 54 }, (_, n) => `line ${446 + n}`));
  expect(state.tail).toBe('');
  journal.stop();
});
