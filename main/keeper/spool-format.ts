import { readdirSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { codeOf } from '../../shared/errors';

/** One line of a segment, as JSON. A `tail` may still change, and replaces the pane's last one. */
export const spoolRecordSchema = z.object({
  pane: z.string(),
  source: z.enum(['output', 'commands', 'tail']),
  time: z.number(),
  cwd: z.string().nullable(),
  text: z.string(),
});
export type SpoolRecord = z.infer<typeof spoolRecordSchema>;

export function spoolFolder(historyFolder: string): string {
  return path.join(path.dirname(historyFolder), 'unindexed');
}

export function segmentFile(folder: string, segment: number): string {
  return path.join(folder, `${segment}.jsonl`);
}

/** The oldest first. */
export function listSegments(folder: string): number[] {
  try {
    return readdirSync(folder)
      .filter((name) => /^\d+\.jsonl$/.test(name))
      .map((name) => Number.parseInt(name, 10))
      .toSorted((a, b) => a - b);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}
