import { z } from 'zod';

export type EnvironmentKind = 'local' | 'ssh' | 'wsl' | 'command' | 'execServer';

const environmentInfoSchema = z.object({
  shell: z.string(),
  home: z.string(),
  os: z.string(),
  tempFolders: z.array(z.string()),
});
export type EnvironmentInfo = z.infer<typeof environmentInfoSchema>;

const environmentStateSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('starting') }),
  z.object({ kind: z.literal('ready'), info: environmentInfoSchema }),
  z.object({ kind: z.literal('failed'), reason: z.string() }),
]);
export type EnvironmentState = z.infer<typeof environmentStateSchema>;

/** A row of `muntin env ls --json`. Scripts rely on these fields: add, never change. */
export interface EnvironmentListing {
  id: string;
  kind: EnvironmentKind;
  /** `idle` is one that nothing has tried to reach. */
  state: EnvironmentState['kind'] | 'idle';
  error: string | null;
  label: string;
  info: EnvironmentInfo | null;
}
