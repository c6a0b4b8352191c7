import { setImmediate as tick } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Selection } from './selection';

const INFO = { shell: '/bin/sh', home: '/home/u', os: 'linux', tempFolders: ['/tmp'] };
const isFull = (config) => config === 'full';
const idsOf = (entries) => entries.map(({ environment }) => environment);
const kindsOf = ({ entries }) => entries.map(({ kind }) => kind);

function deferred() {
  const self = {};
  self.promise = new Promise((resolve, reject) => Object.assign(self, { resolve, reject }));
  return self;
}

function rig() {
  const [attempts, events] = [[], []];
  const selection = new Selection({
    config: 'full',
    knows: (id) => id !== 'typo',
    connect(choice, dropped) {
      const { promise, resolve, reject } = deferred();
      const end = async (isUp) => {
        if (isUp) resolve({ info: INFO, cwd: choice.cwd ?? INFO.home, roots: choice.roots });
        else reject(new Error('no route'));
        await tick();
      };
      attempts.push({ choice, dropped, end, kind: 'starting' });
      return promise;
    },
  });
  for (const name of ['connected', 'disconnected']) {
    selection.on(name, (id) => events.push(`${name} ${id}`));
  }
  const select = (...ids) => selection.select(ids.map((environment) => ({ environment })));
  return { selection, attempts, events, select };
}

const id = fc.constantFrom('local', 'a', 'b', 'typo');
const wanted = fc.record({
  environment: id,
  cwd: fc.constantFrom('/x', '/y'),
  roots: fc.constantFrom(undefined, undefined, ['/r']),
  config: fc.constantFrom(undefined, undefined, 'full', 'narrow'),
});
const step = fc.oneof(
  fc.record({ select: fc.array(wanted, { maxLength: 4 }) }),
  fc.record({ end: fc.nat(3), isUp: fc.boolean() }),
  fc.record({ end: fc.nat(3), isUp: fc.constant(true) }),
  fc.record({ configure: fc.constantFrom('full', 'narrow') }),
  fc.record({ report: id, isUp: fc.boolean() }),
  fc.record({ confirm: id }),
);

test('any history leaves the selection as a plain model of it says', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 8, maxLength: 30 }),
    async (steps) => {
      const { selection, attempts, events } = rig();
      const [told, snapshots] = [[], []];
      let [model, config, first, confirmed] = [[], 'full', undefined, undefined];
      const ready = () => model.filter(({ attempt }) => attempt.kind === 'ready');
      for (const next of steps) {
        let count = attempts.length;
        if (next.select) {
          selection.select(next.select);
          const ids = [...new Set(idsOf(next.select))];
          expect(selection.unknown).toEqual(ids.filter((each) => each === 'typo'));
          if (first !== ids[0]) [first, confirmed] = [ids[0], undefined];
          model = ids
            .filter((each) => each !== 'typo')
            .map((each) => {
              const want = next.select.find(({ environment }) => environment === each);
              const old = model.find(({ environment }) => environment === each);
              const isSame = old?.cwd === want.cwd && `${old.roots}` === `${want.roots}`;
              const isKept = isSame && !['failed', 'lost'].includes(old.attempt.kind);
              return { ...want, attempt: isKept ? old.attempt : attempts[count++] };
            });
        } else if (next.configure) {
          selection.configure((config = next.configure));
        } else if (next.confirm) {
          const isPrimary = ready()[0]?.environment === next.confirm;
          expect(selection.confirm(next.confirm)).toBe(isPrimary);
          if (isPrimary) confirmed = next.confirm;
        } else if (next.report) {
          selection.report(next.report, next.isUp ? null : 'cut');
          const attempt = model.find(({ environment }) => environment === next.report)?.attempt;
          if (attempt?.kind === (next.isUp ? 'lost' : 'ready')) {
            attempt.kind = next.isUp ? 'ready' : 'lost';
            told.push(`${next.isUp ? '' : 'dis'}connected ${next.report}`);
          }
        } else {
          const attempt = attempts.filter(({ kind }) => kind === 'starting').at(-1 - next.end);
          if (!attempt) continue;
          attempt.kind = next.isUp ? 'ready' : 'failed';
          await attempt.end(next.isUp);
          const isSelected = model.some((each) => each.attempt === attempt);
          if (isSelected && next.isUp) told.push(`connected ${attempt.choice.environment}`);
        }

        const snapshot = selection.snapshot();
        const primary = ready()[0]?.environment;
        if (primary === first) confirmed = undefined;
        expect(attempts).toHaveLength(count);
        expect(events).toEqual(told);
        expect(idsOf(snapshot.entries)).toEqual(idsOf(model));
        expect(kindsOf(snapshot)).toEqual(
          model.map((it) => it.attempt.kind.replace('lost', 'failed')),
        );
        expect(snapshot.primary?.environment).toBe(primary);
        expect(selection.wait === null).toBe(!!primary && [first, confirmed].includes(primary));
        expect(snapshot.ready.map((it) => it.config)).toEqual(
          ready().map((it) => it.config ?? config),
        );
        expect(snapshot.hasFullAccess(isFull)).toBe(
          model.length > 0 &&
            ready().filter((it) => isFull(it.config ?? config)).length === model.length,
        );
        expect(snapshot.inheritance()).toEqual(ready().map(({ attempt: _, ...rest }) => rest));
        expect(attempts.filter(({ dropped }) => !dropped.aborted)).toHaveLength(model.length);
        snapshots.push(snapshot);
      }
      for (const old of snapshots) {
        const fresh = old.refresh();
        expect(idsOf(fresh.entries)).toEqual(idsOf(old.entries));
        expect(fresh.ready).toEqual(expect.arrayContaining(old.ready));
      }
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('a refresh promotes what became ready, and adopts no newer selection', async () => {
  const { selection, attempts, select } = rig();
  select('a', 'b');
  await attempts[1].end(true);
  const early = selection.snapshot();
  select('local', 'a');
  await attempts[0].end(true);
  expect(early.primary.environment).toBe('b');
  expect(idsOf(early.refresh().ready)).toEqual(['a', 'b']);
});

test('waiting ends in the chosen order, also for one that is deselected meanwhile', async () => {
  const { selection, attempts, select } = rig();
  select('a', 'b', 'local');
  const waiting = selection.snapshot().settled();
  await attempts[1].end(false);
  await attempts[0].end(true);
  expect(kindsOf(await selection.snapshot().settled(1))).toEqual(['ready', 'failed', 'starting']);
  select();
  expect((await waiting).entries).toMatchObject([
    { kind: 'ready', info: INFO },
    { kind: 'failed', reason: 'no route' },
    { kind: 'failed', reason: 'it is no longer selected' },
  ]);
  expect(selection.wait).toBe('empty');
});

test("an environment's own config is waited for, and its failure fails the environment", async () => {
  const { selection, attempts } = rig();
  const [a, b] = [deferred(), deferred()];
  selection.select([
    { environment: 'a', config: a.promise },
    { environment: 'b', config: b.promise },
  ]);
  const waiting = selection.snapshot().settled();
  await attempts[0].end(true);
  expect(selection.wait).toBe('starting');
  a.resolve('narrow');
  b.reject(new Error('no config'));
  expect((await waiting).entries).toMatchObject([{ config: 'narrow' }, { reason: 'no config' }]);
  expect(selection.wait).toBeNull();
});
