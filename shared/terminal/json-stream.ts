import { z } from 'zod';

/** Some of the stream-json that a terminal's program printed, a line for each event. */
export const streamPageSchema = z.object({
  lines: z.array(z.string()),
  /** To ask for what follows. */
  next: z.number(),
  hasMore: z.boolean(),
  /** Events between the place asked for and these were too many, or too long, to keep. */
  isCut: z.boolean(),
});
export type StreamPage = z.infer<typeof streamPageSchema>;
