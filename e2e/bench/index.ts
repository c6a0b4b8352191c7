import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Measure, Reading } from './measures/measure';
import { throughput } from './measures/throughput';
import { bare } from './peers/bare';
import { muntin, readLook } from './peers/muntin';
import type { Host, Look, Peer } from './peers/peer';
import { formatReport, type Sample } from './report';
import { prepareShell } from './screen';

/** The first is compared with each of the others. */
const PEERS: Peer[] = [muntin, bare];

export async function runBenchmark(host: Host, rounds: number, megabytes: number): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'muntin-bench-'));
  const freshFolder = (): string => mkdtempSync(join(scratch, 'run-'));
  try {
    const measures: Measure[] = [throughput(freshFolder(), megabytes)];
    const look = await readLook(host, freshFolder());
    const samples: Sample[] = [];
    for (let round = 1; round <= rounds; round++) {
      // The order alternates, so that a machine that speeds up or slows down favours no peer.
      for (const peer of round % 2 === 1 ? PEERS : PEERS.toReversed()) {
        console.error(`Round ${round} of ${rounds}: ${peer.name}`);
        const readings = await measurePeer(peer, host, freshFolder(), look, measures);
        samples.push(...readings.map((reading) => ({ ...reading, peer: peer.name })));
      }
    }
    console.log(`\n${cpus().length} × ${cpus()[0]?.model}, ${process.platform} ${process.arch}`);
    console.log(
      `${look.cols}×${look.rows} cells, ${megabytes} MB a workload, median (range) of ${rounds}\n`,
    );
    console.log(
      formatReport(
        samples,
        PEERS.map(({ name }) => name),
      ),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function measurePeer(
  peer: Peer,
  host: Host,
  folder: string,
  look: Look,
  measures: Measure[],
): Promise<Reading[]> {
  const session = await peer.open(host, folder, look);
  try {
    const { cols, rows } = await prepareShell(session.page);
    if (cols !== look.cols || rows !== look.rows) {
      throw new Error(`${peer.name} is ${cols}×${rows}, not ${look.cols}×${look.rows}.`);
    }
    const readings: Reading[] = [];
    for (const measure of measures) readings.push(...(await measure(session.page)));
    return readings;
  } finally {
    await session.close();
  }
}
