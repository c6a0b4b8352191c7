import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { startTestKeeper } from '../testing/test-keeper';
import { jobIn, openPane, sequence, TestPane } from '../testing/test-pane';

const linux = process.platform === 'linux';

describe('output', () => {
  test('is whole at the moment of the exit, every time', async () => {
    const { keeper, home } = await startTestKeeper();
    await keeper.configure({ scrollback: 30_000 });
    const runs = Array.from({ length: 10 }, async () => {
      const pane = await new TestPane(keeper, home).open();
      const atExit = new Promise<string>((resolve) => {
        keeper.listen(pane.id, (event) => event.type === 'exit' && resolve(pane.text()));
      });
      await pane.spawn('/usr/bin/seq', '1', '20000');
      return (await atExit).trimEnd() === sequence(20_000);
    });
    expect(await Promise.all(runs)).not.toContain(false);
  });

  test.each([
    ['is silent', 'exec sleep 100'],
    ['never stops printing', `while printf '\\033[m'; do :; done`],
  ])('is whole, and the exit comes, when a child that holds the PTY %s', async (_, child) => {
    const pane = await openPane();
    await pane.sh(`trap '' HUP; (${child}) & echo "job=$!;"; seq 1 3000; exit 3`);
    await jobIn(pane, 'job');
    expect(await pane.end()).toEqual({ code: 3, stopped: false, stderr: '' });
    expect(await pane.text()).toContain('\n2999\n3000');
  });

  test('may be closed and opened again by a program, which is not hung up for it', async () => {
    const pane = await openPane();
    await pane.sh('exec <&- >&- 2>&-; sleep 0.1; echo back >/dev/tty; exit 5');
    expect(await pane.end()).toMatchObject({ code: 5 });
    expect(await pane.text()).toContain('back');
  });

  test('of binary junk leaves the pane usable, and a signal shows in the code', async () => {
    const pane = await openPane();
    const junk = Array.from({ length: 20_000 }, (_, n) =>
      createHash('sha256').update(`${n}`).digest(),
    );
    writeFileSync(path.join(pane.cwd, 'junk'), Buffer.concat(junk));
    await pane.sh('cat junk; kill -9 $$');
    expect(await pane.end()).toMatchObject({ code: 137, stopped: false });
    await pane.sh('echo still here');
    await pane.see('still here');
  });
});

describe('input', () => {
  const PASTE = 'echo pasted\n'.repeat(100_000);

  test('of 20 MB arrives intact and in order', async () => {
    const pane = await openPane();
    const data = randomBytes(20_000_000);
    await pane.sh(`stty raw -echo; echo ready; head -c ${data.length} | sha256sum`);
    await pane.see('ready');
    const cuts = [0, 1, 5000, 12_000_000, 12_000_002, data.length];
    await Promise.all(
      cuts.slice(1).map((end, index) => pane.type(data.subarray(cuts[index], end))),
    );
    await pane.see(createHash('sha256').update(data).digest('hex'));
  });

  test.runIf(linux)('that is not read is retried slowly, and holds up no other pane', async () => {
    const pane = await openPane();
    await pane.sh('stty raw -echo; echo ready; exec sleep 100');
    await pane.see('ready');
    const writeCalls = () =>
      Number(/syscw: (\d+)/.exec(readFileSync(`/proc/${pane.keeper.pid}/io`, 'utf8'))?.[1]);
    const [before, since] = [writeCalls(), performance.now()];
    await pane.type(PASTE);
    const other = await new TestPane(pane.keeper, pane.cwd).open();
    await other.sh('sleep 0.3; echo fine');
    await other.end();
    // A spin makes hundreds of calls a millisecond.
    expect(writeCalls() - before).toBeLessThan(performance.now() - since);
  });

  test('that was queued never lands in the next PTY', async () => {
    const pane = await openPane();
    await pane.sh('stty raw -echo; echo ready; exec sleep 100');
    await pane.see('ready');
    await pane.type(PASTE);
    process.kill(pane.pid, 'SIGKILL');
    await pane.end();
    await pane.sh('sleep 0.2; echo listening; read line; echo "got $line."');
    await pane.see('listening');
    await pane.type('mine\n');
    await pane.see('got mine.');
    expect(await pane.text()).not.toContain('pasted');
  });

  test.each([6000, PASTE.length])(
    'that has stalled at %i bytes is discarded by Ctrl+C, which then interrupts',
    async (length) => {
      const pane = await openPane();
      await pane.sh(`stty -echo; trap 'echo caught' INT; sleep 100; read line; echo "got $line."`);
      await pane.runs('sleep');
      await pane.type(PASTE.slice(0, length));
      await pane.type('\x03');
      await pane.see('caught');
      await pane.type('next\n');
      await pane.see('got next.');
    },
  );

  test('that Ctrl+C cuts short still closes its bracketed paste', async () => {
    const pane = await openPane();
    await pane.sh(
      'stty raw -echo; echo ready; until [ -e go ]; do sleep 0.01; done; head -c 7 | cat -v',
    );
    await pane.see('ready');
    await pane.type(`\x1b[200~${PASTE}\x1b[201~`);
    await pane.type('\x03');
    writeFileSync(path.join(pane.cwd, 'go'), '');
    await pane.see('^[[201~^C');
  });

  test.runIf(linux)('in lines of any length reaches a slow reader in canonical mode', async () => {
    const pane = await openPane();
    const lengths = [4079, 4080, 4081, 4082, 4095, 4096, 0, 8162, 300_000];
    const text = lengths.map((length) => `${'x'.repeat(length)}\n${'é'.repeat(length)}\n`).join('');
    await pane.sh('stty -echo; echo ready; until [ -e go ]; do sleep 0.01; done; sha256sum');
    await pane.see('ready');
    // Erasing a long line must not make what hands it over pass for the end of the input.
    await pane.type(`${'x'.repeat(4080)}\x15${text.replaceAll('\n', '\r')}\x04`);
    writeFileSync(path.join(pane.cwd, 'go'), '');
    await pane.see(createHash('sha256').update(text).digest('hex'));
  });

  test.runIf(linux)('typed ahead in one long line reaches a raw program unchanged', async () => {
    const pane = await openPane();
    const wait = 'until [ -e go ]; do sleep 0.05; done';
    await pane.sh(`stty -echo; echo ready; ${wait}; stty raw; head -c 10000 | sha256sum`);
    await pane.see('ready');
    await pane.type('a'.repeat(10_000));
    writeFileSync(path.join(pane.cwd, 'go'), '');
    await pane.see(createHash('sha256').update('a'.repeat(10_000)).digest('hex'));
  });

  test.runIf(linux)(
    'that the kernel holds for a raw program is not discarded by Ctrl+C',
    async () => {
      const pane = await openPane();
      const wait = 'until [ -e go ]; do sleep 0.01; done';
      await pane.sh(`stty raw -echo; echo ready; ${wait}; head -c 3001 | tail -c 2 | cat -v`);
      await pane.see('ready');
      await pane.type('a'.repeat(3000));
      await pane.type('\x03');
      writeFileSync(path.join(pane.cwd, 'go'), '');
      await pane.see('a^C');
    },
  );

  test('does not pile up as answers to queries that nobody reads', async () => {
    const pane = await openPane();
    const asked = 200_000;
    await pane.sh(
      `stty raw -echo; yes "$(printf '\\033[5n')" | head -n ${asked}; echo asked; until [ -e go ]; do sleep 0.01; done; echo "read $(head -n 1 | wc -c)."`,
    );
    await pane.see('asked');
    await pane.type('\n');
    writeFileSync(path.join(pane.cwd, 'go'), '');
    // Each answer is four bytes, so most were dropped, and none was cut.
    const bytes = Number(await pane.see(/read\s+(\d+)\./));
    expect(bytes).toBeLessThan(asked);
    expect(bytes % 4).toBe(1);
  });

  test('interrupts a flood', async () => {
    const pane = await openPane();
    await pane.spawn('/usr/bin/yes');
    await pane.see('y\ny');
    await pane.type('\x03');
    expect(await pane.end()).toMatchObject({ code: 130 });
  });

  test('is erased by the character, not by the byte', async () => {
    const pane = await openPane();
    await pane.sh('read line; printf %s "$line" | od -An -tx1');
    await pane.type('aé\x7fb\n');
    await pane.see(/ 61 62$/m);
  });
});
