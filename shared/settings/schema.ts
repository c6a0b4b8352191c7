import { z } from 'zod';

export const settingsSchema = z.object({
  shell: z
    .object({ program: z.string().min(1).optional(), args: z.array(z.string()).optional() })
    .prefault({}),
  env: z.record(z.string(), z.string()).prefault({}),
  scrollback: z.int().min(0).max(1_000_000).default(10_000),
  agents: z
    .object({ codex: z.object({ program: z.string().min(1).optional() }).prefault({}) })
    .prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});
