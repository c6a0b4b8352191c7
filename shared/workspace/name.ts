import { z } from 'zod';

/** Of a pane or a tab. To the CLI, "." means the calling pane. */
export const nameSchema = z
  .string()
  .regex(/^(?!\.$)\P{Cc}{1,200}$/u, 'must be one line of 1 to 200 characters, and not "."');
