import { z } from 'zod';

/** A folder of skills and plugins that lives in an environment. */
export const capabilityRootSchema = z.object({
  id: z.string().min(1),
  environment: z.string().min(1),
  path: z.string().min(1),
});
export type CapabilityRoot = z.infer<typeof capabilityRootSchema>;

/** One entry of a pane's selection. With no folder, it is the environment's own. */
export const choiceSchema = z.object({
  environment: z.string().min(1),
  cwd: z.string().optional(),
  roots: z.array(z.string()).optional(),
});
export type Choice = z.infer<typeof choiceSchema>;
