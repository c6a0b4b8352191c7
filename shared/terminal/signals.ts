import { z } from 'zod';

/** What a program asks of the desktop. Each happens once, and is never part of a snapshot. */
export const signalSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('bell') }),
  z.object({ kind: z.literal('notification'), title: z.string(), body: z.string() }),
  z.object({
    kind: z.literal('copy'),
    text: z.string(),
    targets: z.array(z.enum(['clipboard', 'selection'])),
  }),
  z.object({ kind: z.literal('copyRefused'), reason: z.string() }),
]);
export type Signal = z.infer<typeof signalSchema>;

/** How far a program says that it has got. */
export const progressSchema = z.object({
  state: z.enum(['normal', 'error', 'indeterminate', 'paused']),
  /** Null when the program gave none. */
  percent: z.int().min(0).max(100).nullable(),
});
export type Progress = z.infer<typeof progressSchema>;
