import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startTestKeeper, type TestKeeper } from '../testing/test-keeper';
import { sequence, TestPane } from '../testing/test-pane';
import { History, historyFile, MAX_APPENDED_BYTES, MAX_SNAPSHOT_BYTES } from './history';
import { decodeHistory, encodeRecord, HISTORY_HEADER } from './history-format';

async function setUp() {
  const kept = await startTestKeeper();
  const pane = await new TestPane(kept.keeper, kept.home).open();
  const file = historyFile(kept.paths.history, pane.id);
  const saved = () => (existsSync(file) ? readFileSync(file, 'latin1') : '');
  return { kept, pane, file, saved };
}

async function reopen({ connect, home }: TestKeeper, { id }: TestPane) {
  return new TestPane(await connect(), home, id).open();
}

test('after a shutdown the history is back, with no query answered again and modes reset', async () => {
  const { kept, pane, file } = await setUp();
  const modes = '\\033[?1h\\033[?1002h\\033[>1u\\033[?1049h';
  await pane.sh(
    `stty -echo; seq 1 500; printf '\\033[c\\033[6n\\033]11;?\\007${modes}ready'; exec sleep 100`,
  );
  await pane.see('ready');
  await kept.keeper.shutdown();
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const next = await reopen(kept, pane);
  expect((await next.text()).trimEnd()).toBe(sequence(500));
  await next.sh(`stty -icanon -echo; printf '\\033[?1002$pagain\\n'; head -n 1 | cat -v`);
  await next.see('again');
  await next.keeper.write(next.id, next.run, { keys: ['Up', 'Escape', 'Enter'] });
  await next.see(/\n500\n─+\nagain\n\^\[\[\?1002;2\$y\^\[\[A\^\[\s*$/);
});

test('after the keeper is killed, appended output and resizes are back, queries unanswered', async () => {
  const { kept, pane, file, saved } = await setUp();
  await pane.sh(
    `stty -echo; echo first; read _; printf '\\033[999Cx\\033[6n\\nsecond\\n'; exec sleep 100`,
  );
  await expect.poll(saved).toContain('first');
  const { ino } = statSync(file);
  await kept.keeper.resize(pane.id, { cols: 20, rows: 24 });
  await pane.type('\n');
  await expect.poll(saved).toContain('second');
  expect(statSync(file).ino).toBe(ino);
  process.kill(kept.keeper.pid, 'SIGKILL');
  await kept.keeper.closed;

  const next = await reopen(kept, pane);
  await next.sh('read line; echo "got $line."');
  await next.type('mine\n');
  await next.see(/^first\n {19}x\nsecond\n─+\nmine\ngot mine\./);
});

test('SIGTERM saves the history, a flood leaves a small file, and release removes it', async () => {
  const { kept, pane, file } = await setUp();
  await pane.sh(`yes '${'flood '.repeat(12)}' | head -c ${4 * MAX_APPENDED_BYTES}; echo end`);
  await pane.end();
  const text = await pane.text();
  process.kill(kept.keeper.pid, 'SIGTERM');
  await kept.keeper.closed;
  expect(statSync(file).size).toBeLessThan(2 * MAX_APPENDED_BYTES);

  const next = await reopen(kept, pane);
  expect((await next.text()).trimEnd() === text.trimEnd()).toBe(true);
  await next.keeper.release(next.id);
  expect(readdirSync(kept.paths.history)).toEqual([]);
});

test('the first checkpoint of a flood holds the scrollback, even under the alternate screen', async () => {
  const { kept, pane, saved } = await setUp();
  const flood = (word: string, bytes: number) =>
    `yes "$(printf '\\033[H%-70s' ${word})" | head -c ${bytes}`;
  await pane.sh(
    `${flood('early', 2 * MAX_APPENDED_BYTES)}; clear; seq 1 500; printf '\\033[?1049h'; ${flood('latest', 1e12)}`,
  );
  await expect.poll(() => saved().includes('latest'), { interval: 200 }).toBe(true);
  process.kill(kept.keeper.pid, 'SIGKILL');
  await kept.keeper.closed;
  expect((await (await reopen(kept, pane)).text()).trimEnd()).toBe(sequence(500));
});

test('a snapshot over the cap loses its oldest lines', async () => {
  const { paths } = await startTestKeeper();
  const line = `${'x'.repeat(998)}\r\n`;
  const bytes = Buffer.from(`oldest\r\n${line.repeat(MAX_SNAPSHOT_BYTES / 990)}newest`);
  const size = { cols: 80, rows: 24 };
  const history = new History(paths.history, 'big', {
    snapshot: () => ({ kind: 'snapshot', scope: 'full', ...size, bytes }),
    isFlooding: () => false,
    scrollCount: () => ({ epoch: 0, total: 0, held: 0 }),
  });
  history.append({ ...size, bytes: Buffer.from('newest') });
  await history.save();
  const kept = Buffer.from(history.load()[0].bytes).toString();
  expect(kept === `${line.repeat(Math.floor(MAX_SNAPSHOT_BYTES / 1000))}newest`).toBe(true);
});

test('pruning removes the files of unknown panes, and no others', async () => {
  const { kept, pane, saved } = await setUp();
  await pane.sh('echo held');
  await expect.poll(saved).toContain('held');
  const names = ['closed.history', 'notes.txt', 'a%20b.history', 'x.history.new', 'y.processes'];
  for (const name of names) writeFileSync(path.join(kept.paths.history, name), '');
  await kept.keeper.prune(['closed']);
  const left = readdirSync(kept.paths.history).filter((name) => !name.startsWith(pane.id));
  expect(left).toEqual(['closed.history', 'notes.txt']);
  expect(saved()).toContain('held');
});

test('a failed write does not harm the pane, and a later one makes up for it', async () => {
  const { kept, pane } = await setUp();
  rmSync(kept.paths.history, { recursive: true });
  await pane.sh('echo before; exec cat');
  const log = path.join(kept.paths.logs, 'keeper.log');
  await expect.poll(() => readFileSync(log, 'utf8')).toContain('Could not save');
  await pane.type('after');
  await pane.see('after');
  mkdirSync(kept.paths.history);
  await kept.keeper.shutdown();
  expect(await (await reopen(kept, pane)).text()).toContain('before\nafter');
});

test('a file in an unknown format is set aside', async () => {
  const { keeper, home, paths } = await startTestKeeper();
  const file = historyFile(paths.history, '../odd name');
  writeFileSync(file, 'muntin-history 2\nfrom the future');
  const pane = await new TestPane(keeper, home, '../odd name').open();
  expect((await pane.text()).trim()).toBe('');
  expect(readdirSync(paths.history)).toEqual(['..%2Fodd%20name.history.unknown']);
});

test('a file torn or damaged anywhere in a record keeps the records before it', () => {
  const first = { cols: 80, rows: 24, bytes: Buffer.from('kept') };
  const whole = Buffer.concat([HISTORY_HEADER, encodeRecord(first)]);
  const last = encodeRecord({ ...first, bytes: Buffer.from('torn') });
  for (let at = 0; at < last.length; at++) {
    const torn = Buffer.concat([whole, last.subarray(0, at)]);
    expect(decodeHistory(torn)).toEqual([first]);
    expect(decodeHistory(Buffer.concat([torn, Buffer.alloc(100)]))).toEqual([first]);
  }
});
