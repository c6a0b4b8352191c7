import { z } from 'zod';

/** What the keeper knows of the commands in a terminal. */
export const shellFactsSchema = z.object({
  /** Between a command's marks. */
  isRunning: z.boolean(),
  /** The whole of the running command, if that is known, and the folder that it was typed in. */
  typed: z.object({ line: z.string(), folder: z.string().nullable() }).optional(),
  /** What has been in the foreground for a moment, other than the shell. */
  program: z.string().nullable(),
  /** The alternate screen shows: an editor or a pager, which waits for the user. */
  isFullScreen: z.boolean(),
  /** The running command speaks for itself, with OSC 7501. */
  hasReported: z.boolean().optional(),
  /** Its stopped and background jobs, at the last prompt. */
  jobs: z.number().optional(),
  /** When the shell's integration last drew a prompt. */
  promptAt: z.number().optional(),
  /** The last command that ended. No two have the same `at`. */
  ended: z
    .object({
      at: z.number(),
      /** The `at` of the one before it. */
      after: z.number().optional(),
      line: z.string(),
      code: z.number().nullable(),
      ms: z.number(),
      hasReported: z.boolean().optional(),
    })
    .nullable(),
});
export type ShellFacts = z.infer<typeof shellFactsSchema>;

export const NO_SHELL_FACTS: ShellFacts = {
  isRunning: false,
  program: null,
  isFullScreen: false,
  ended: null,
};
