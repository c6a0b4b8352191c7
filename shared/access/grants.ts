// What the user has let an agent do beyond its own panes.
import { z } from 'zod';
import type { PaneStatus } from '../workspace/status';

const permissionSchema = z.object({
  /** `drive` includes `read` and `message`. `open` is for panes outside the agent's sandbox. */
  right: z.enum(['read', 'message', 'drive', 'open']),
  /** Null is every pane, and is what `open` has. */
  target: z.string().nullable(),
});
export type Permission = z.infer<typeof permissionSchema>;

export const grantSchema = permissionSchema.extend({ id: z.string(), conversation: z.string() });
export type Grant = z.infer<typeof grantSchema>;

/** A row of `muntin access ls --json`. */
export interface GrantListing extends Permission {
  id: string;
  pane: string;
  summary: string;
}

/** An agent that names no conversation has one for each launch. Null while there is no agent. */
export function conversationOf({ agent, conversation, untrackedAgent }: PaneStatus): string | null {
  if (untrackedAgent && agent?.process.kind !== 'running') return untrackedAgent.birth;
  return conversation ?? (agent?.process.kind === 'running' ? agent.launch?.birth : null) ?? null;
}

/** Those of the pane's present conversation, on panes that are still open. */
export function grantsIn(status: PaneStatus, isOpen: (pane: string) => boolean): Grant[] {
  return (status.grants ?? []).filter(
    ({ conversation, target }) =>
      conversation === conversationOf(status) && (target === null || isOpen(target)),
  );
}

export function covers(held: Permission, wanted: Permission): boolean {
  if (held.target !== null && held.target !== wanted.target) return false;
  return held.right === wanted.right || (held.right === 'drive' && wanted.right !== 'open');
}

/** Follows "may". */
export function permissionText(
  { right, target }: Permission,
  nameOf: (pane: string) => string,
): string {
  const pane = target === null ? 'every pane, open or closed' : nameOf(target);
  switch (right) {
    case 'read':
      return `read ${pane}`;
    case 'message':
      return `send messages to ${pane}`;
    case 'drive':
      return `read, type into, restart and close ${pane}`;
    case 'open':
      return 'open any pane outside its sandbox, and run commands there';
  }
}
