import { z } from 'zod';
import { counted } from '../counted';

/** `base` is where the branch left its base branch. With no such branch it is HEAD too. */
export const againstSchema = z.enum(['base', 'head']);
export type Against = z.infer<typeof againstSchema>;

export interface ChangedFile {
  /** From the top of the working tree. */
  path: string;
  /** Its old path, if it was renamed. */
  from?: string;
  change: 'added' | 'untracked' | 'deleted' | 'modified' | 'renamed';
  /** The old mode and the new, if they differ. */
  modes?: [string, string];
  added: number;
  removed: number;
  /** Why its hunks are left out. Those of a `large` one can be asked for. */
  withheld?: 'binary' | 'large' | 'huge';
  hunks: string;
}

export interface Changes {
  root: string;
  /** The base branch, if the diff is against one. */
  base: string | null;
  files: ChangedFile[];
  /** What the diff leaves out. */
  notes: string[];
  /** Differs whenever the changes do. */
  digest: string;
}

export const commentSchema = z.object({
  id: z.string().min(1),
  path: z.string().min(1),
  /** The number of the last line that it is about: in the old file if that line was removed. */
  line: z.int().min(1),
  /** The lines that it is about, each after its sign in the diff. */
  quote: z.array(z.string()).min(1),
  text: z.string().trim().min(1, 'a comment needs some text'),
});
export type Comment = z.infer<typeof commentSchema>;

/** What the user has chosen and written in a review pane. */
export const reviewSchema = z.object({
  against: againstSchema.default('base'),
  isSplit: z.boolean().default(false),
  /** The large files that are shown all the same. */
  expanded: z.array(z.string()).default([]),
  comments: z.array(commentSchema).default([]),
  /** A commit's message, until that commit is made. */
  message: z.string().default(''),
});
export type Review = z.infer<typeof reviewSchema>;

export function titleOf({ from, path }: ChangedFile): string {
  return from === undefined ? path : `${from} → ${path}`;
}

/** What there is to say of a file that its lines do not. */
export function remarkOn(file: ChangedFile): string | null {
  const size = counted(file.added + file.removed, 'changed line');
  if (file.withheld === 'binary') return 'Binary, or over 4 MB: not shown';
  if (file.withheld === 'large') return `Large diff of ${size}: not shown`;
  if (file.withheld === 'huge') return `Too large to show: ${size}`;
  if (file.modes) return `Mode ${file.modes[0]} → ${file.modes[1]}`;
  if (file.hunks !== '') return null;
  return file.change === 'renamed' ? 'Renamed, with no change' : 'Empty file';
}
