import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { timeCommand } from '../screen';
import { generate, WORKLOADS } from '../workloads';
import type { Measure, Reading } from './measure';

/** Keeps one workload's tidying up, such as a garbage collection, out of the next one's time. */
const REST_MS = 500;

/** How fast a window gets through a file that `cat` prints. The files are written to `folder`. */
export function throughput(folder: string, megabytes: number): Measure {
  const loads = WORKLOADS.map((workload, index) => {
    const file = join(folder, `workload-${index}`);
    const marker = `end-of-workload-${index}`;
    const bytes = Buffer.concat([generate(workload, megabytes), Buffer.from(`\r\n${marker}\r\n`)]);
    writeFileSync(file, bytes);
    return { row: workload.name, file, marker, size: bytes.length };
  });

  return async (page) => {
    const readings: Reading[] = [];
    for (const { row, file, marker, size } of loads) {
      await setTimeout(REST_MS);
      const command = `cat '${file.replaceAll("'", `'\\''`)}'`;
      const { seconds, draws } = await timeCommand(page, command, marker);
      readings.push(
        { table: 'Throughput, MB/s', row, value: size / 1e6 / seconds },
        { table: 'Screens drawn a second', row, value: draws / seconds },
      );
    }
    return readings;
  };
}
