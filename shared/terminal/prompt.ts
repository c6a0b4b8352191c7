import { z } from 'zod';

/**
 * Whether a shell can take a command. `absent`: it shows no marked prompt. `typed`: its line holds
 * text. `entered`: it has been given a line, and has not yet begun on it.
 */
export const promptStateSchema = z.enum(['ready', 'absent', 'typed', 'entered', 'running']);
export type PromptState = z.infer<typeof promptStateSchema>;
