import { z } from 'zod';
import type { WorktreeReport } from '../worktrees/report';
import { command, noArgs, onPane, paneReference, returns } from './command';
import { hasPane } from './situation';

const text = z.string().regex(/^[^\0]+$/, 'must not be empty, or hold a NUL character');

export const worktreeWishSchema = z.object({
  branch: text,
  /** Where a new branch starts. Without it, at what the folder has checked out. */
  base: text.optional(),
  /** One of several tries at a task. Each gets a new, numbered branch, and all the same commit. */
  oneOf: z
    .object({ group: z.uuid(), index: z.int().min(0), count: z.int().min(2).max(1000) })
    .refine(({ index, count }) => index < count, 'the index must be less than the count')
    .optional(),
  skipSetup: z.boolean().optional(),
});
export type WorktreeWish = z.infer<typeof worktreeWishSchema>;

/** A folder of an environment. What is left out is the pane's, or with no pane this machine's. */
const place = z.object({
  pane: paneReference.optional(),
  environment: text.optional(),
  cwd: text.optional(),
});
export type Place = z.infer<typeof place>;

export interface Setup {
  repository: string;
  command: string;
  isConfirmed: boolean;
}

export interface WorktreeListing {
  environment: string;
  folder: string;
  branch: string | null;
  panes: string[];
}

export const worktreeCommands = {
  /** Null if the project has none. */
  'worktree.setup': command({ args: place, result: returns<Setup | null>(), destroys: false }),
  'worktree.confirmSetup': command({ args: place.extend({ command: text }), destroys: false }),
  /** The linked worktrees of the folder's repository. */
  'worktree.list': command({ args: place, result: returns<WorktreeListing[]>(), destroys: false }),
  'worktree.inspect': command({
    args: place.extend({ timeoutMs: z.int().positive().max(600_000).optional() }),
    result: returns<WorktreeReport>(),
    destroys: false,
  }),
  /** Closes those panes first. Work is discarded only with the digest of a report that named it. */
  'worktree.remove': command({
    args: place.extend({
      close: z.array(paneReference).default([]),
      discard: z.string().optional(),
    }),
    result: returns<WorktreeReport>(),
    destroys: { reportedIn: 'discard' },
  }),
};

export const worktreeViewCommands = {
  'worktree.promptSeveral': command({
    title: 'Send one prompt to several agents…',
    group: 'Pane',
    args: noArgs,
    destroys: false,
  }),
  'worktree.chooseToRemove': command({
    title: 'Remove a worktree…',
    group: 'Pane',
    when: hasPane,
    args: onPane,
    destroys: { through: 'worktree.remove' },
  }),
};
