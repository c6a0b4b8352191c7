import { createHash, randomBytes } from 'node:crypto';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startTestKeeper, testKeeperEntry } from '../test-keeper';
import { sequence, TestPane } from '../testing/test-pane';
import { ignoresHangUp, isAlive } from './process-table';

async function openPane() {
  const { keeper, home } = await startTestKeeper();
  return new TestPane(keeper, home).open();
}

function descriptorsOf(pid: number) {
  return readdirSync(`/proc/${pid}/fd`).flatMap((fd) => {
    try {
      return readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return [];
    }
  });
}

/** Waits for a job to print `name=PID;`, and makes sure that it does not outlive the test. */
async function jobIn(pane: TestPane, name: string) {
  const pid = Number(await pane.see(new RegExp(`${name}=(\\d+);`)));
  onTestFinished(() => {
    if (isAlive(pid)) process.kill(pid, 'SIGKILL');
  });
  return pid;
}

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
      await pane.sh(
        `stty -echo; trap 'echo caught' INT; sh -c 'echo ready; exec sleep 100'; read line; echo "got $line."`,
      );
      await pane.see('ready');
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

describe.runIf(linux)('descriptors', () => {
  test("of main's do not reach the keeper", async () => {
    const { keeper, home, paths, connect } = await startTestKeeper();
    await keeper.shutdown();
    // Stands in for Electron: it has descriptors that a child would inherit.
    const launcher = path.join(home, 'launcher.cjs');
    await build({
      configFile: false,
      logLevel: 'error',
      build: {
        ssr: path.join(__dirname, '../launch.ts'),
        outDir: home,
        rolldownOptions: { output: { format: 'cjs', entryFileNames: 'launcher.cjs' } },
      },
    });
    const args = JSON.stringify([paths, await testKeeperEntry(), 20_000]);
    const script = `require(${JSON.stringify(launcher)}).launchKeeper(...${args})`;
    const shell = 'exec 40>leaked 300>leaked; exec "$0" -e "$1"';
    execFileSync('/bin/bash', ['--norc', '-c', shell, process.execPath, script], {
      cwd: home,
      env: { SECRET: 'x', ELECTRON_RUN_AS_NODE: '1' },
    });

    const { pid } = await connect();
    expect(descriptorsOf(pid)).not.toContain(path.join(home, 'leaked'));
    expect(existsSync(`/proc/${pid}/fd/300`)).toBe(false);
    expect(readFileSync(`/proc/${pid}/environ`, 'utf8')).not.toContain('SECRET');
  });

  test("of the keeper's reach no child, and neither do its variables", async () => {
    const first = await openPane();
    const terminal = await new TestPane(first.keeper, first.cwd).open();
    const piped = new TestPane(first.keeper, first.cwd);
    for (const pane of [first, terminal, piped]) await pane.spawn('/bin/cat');
    for (const { pid } of [terminal, piped]) {
      await expect.poll(() => readdirSync(`/proc/${pid}/fd`)).toEqual(['0', '1', '2']);
      const names = readFileSync(`/proc/${pid}/environ`, 'utf8').match(/\w+(?==)/g);
      expect(names).toEqual(['PATH', 'HOME', 'TERM', 'PS1']);
    }
  });

  test('processes and files are all gone after 200 panes', async () => {
    const { keeper, home, paths } = await startTestKeeper();
    const cycle = async (index: number) => {
      const pane = new TestPane(keeper, home);
      if (index % 10 > 0) await pane.open();
      await pane.sh('echo hello; exec cat');
      await keeper.release(pane.id);
      return pane.pid;
    };
    await Promise.all([cycle(0), cycle(1)]);
    const before = descriptorsOf(keeper.pid).length;
    const pids = [];
    for (let round = 0; round < 10; round++) {
      pids.push(...(await Promise.all(Array.from({ length: 20 }, (_, index) => cycle(index)))));
    }
    expect(pids.filter(isAlive)).toEqual([]);
    await expect.poll(() => descriptorsOf(keeper.pid).length).toBeLessThanOrEqual(before);
    expect(readdirSync(paths.history)).toEqual([]);
  });
});

describe.runIf(linux)('stopping', () => {
  test('hangs up, then terminates, then kills', async () => {
    const pane = await openPane();
    await pane.spawn(
      '/bin/bash',
      '-c',
      `trap 'echo hup' HUP; trap 'echo term' TERM; echo ready; while :; do read -t 0.05; done`,
    );
    await pane.see('ready');
    await pane.keeper.stop(pane.id);
    expect(pane.events.at(-1)).toMatchObject({ type: 'exit', end: { code: 137, stopped: true } });
    expect(await pane.text()).toContain('hup\nterm');
  });

  test.each([
    ['/bin/bash', '--norc'],
    ['/bin/sh', '-i'],
  ])('ends the jobs of %s, but not those under nohup or setsid', async (shell, flag) => {
    const pane = await openPane();
    await pane.spawn(shell, flag);
    const start = async (name: string, line: (job: string) => string, first = '') => {
      await pane.type(`${line(`sh -c '${first}echo "${name}=$$;" >&3; exec sleep 100' 3>&1`)}\n`);
      return jobIn(pane, name);
    };
    const nohup = await start('nohup', (job) => `nohup ${job} &`);
    const setsid = await start('setsid', (job) => `setsid ${job} &`);
    const background = await start('background', (job) => `${job} &`);
    const stopped = await start('stopped', (job) => job, 'trap "" HUP; ');
    await pane.type('\x1a');
    await pane.see('Stopped');
    const foreground = await start('foreground', (job) => job, 'trap "" HUP; ');

    await pane.keeper.stop(pane.id);
    const jobs = { shell: pane.pid, nohup, setsid, background, stopped, foreground };
    const alive = Object.entries(jobs).flatMap(([name, pid]) => (isAlive(pid) ? name : []));
    expect(alive).toEqual(['nohup', 'setsid']);
  });

  test("spares a command's nohup job, though it shares the command's group", async () => {
    const pane = await openPane();
    await pane.sh(
      'nohup sleep 100 >/dev/null 2>&1 & echo "nohup=$!;"; sleep 100 & echo "child=$!;"; wait',
    );
    const [nohup, child] = [await jobIn(pane, 'nohup'), await jobIn(pane, 'child')];
    await expect.poll(() => ignoresHangUp(nohup)).toBe(true);
    await pane.keeper.stop(pane.id);
    expect([isAlive(nohup), isAlive(child)]).toEqual([true, false]);
  });
});
