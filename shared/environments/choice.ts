import { z } from 'zod';

/** A folder of skills, or a plugin, as an environment names its own. */
export const ownRootSchema = z.object({
  id: z.string().regex(/^[\w@.-]+$/, 'the id of a root takes letters, digits and _ @ . -'),
  path: z.string().regex(/^(?:\/|[A-Za-z]:[/\\])[^\0]*$/, 'the path of a root must be absolute'),
});

/** A folder of skills, or a plugin, that lives in an environment. */
export const capabilityRootSchema = ownRootSchema.extend({ environment: z.string().min(1) });
export type CapabilityRoot = z.infer<typeof capabilityRootSchema>;

/** One entry of a pane's selection. With no folder, it is the environment's own. */
export const choiceSchema = z.object({
  environment: z.string().min(1),
  cwd: z.string().optional(),
  roots: z.array(z.string()).optional(),
});
export type Choice = z.infer<typeof choiceSchema>;
