// Codex's own file of a thread, for what its protocol does not tell.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** The lines of the file's last `bytes`. The first and the last may be torn. */
export function lastLinesOf(file: string, bytes: number): string[] {
  const descriptor = openSync(file, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const buffer = Buffer.alloc(Math.min(size, bytes));
    const length = readSync(descriptor, buffer, { position: size - buffer.length });
    return buffer.toString('utf8', 0, length).split('\n');
  } finally {
    closeSync(descriptor);
  }
}
