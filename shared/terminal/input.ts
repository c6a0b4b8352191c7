import { z } from 'zod';

/** What the keeper knows of the input that a terminal's agent has been given. */
export const inputFactsSchema = z.object({
  /** Of writes that were typing. While there is a draft, a change in it alone is not told. */
  count: z.number(),
  /** Whether the input box may hold text. `waived`: it may, and the user has said to go on. */
  draft: z.enum(['none', 'typed', 'waived']),
  /** False once the program that made the last report may have left the terminal. */
  isReportLive: z.boolean(),
  isPasteBracketed: z.boolean(),
  /** The last message written, on which report, and whether the program then set to work. */
  delivery: z.object({ id: z.string(), serial: z.number(), isTaken: z.boolean() }).nullable(),
});
export type InputFacts = z.infer<typeof inputFactsSchema>;

/** What main saw when it chose to write a message. */
export const guardSchema = z.object({
  id: z.string().max(200),
  serial: z.number(),
  count: z.number(),
  /** The agent's process. */
  pid: z.int().positive(),
});
export type Guard = z.infer<typeof guardSchema>;

/** `submitted`: the agent says that it took a prompt. `waived`: the user says to go on. */
export const draftNewsSchema = z.enum(['submitted', 'waived']);
export type DraftNews = z.infer<typeof draftNewsSchema>;
