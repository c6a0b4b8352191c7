import { z } from 'zod';

/** What Claude Code gives a hook, as far as it is used. */
export const hookEventSchema = z.looseObject({
  hook_event_name: z.string(),
  session_id: z.string(),
  transcript_path: z.string().optional(),
  cwd: z.string().optional(),
  /** `UserPromptSubmit`. */
  prompt: z.string().optional(),
  /** `Stop`. */
  last_assistant_message: z.string().optional(),
});
export type HookEvent = z.infer<typeof hookEventSchema>;
