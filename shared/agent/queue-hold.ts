import { z } from 'zod';

/** Why a terminal agent's queue does not move by itself. */
export const holdSchema = z.enum([
  'stopped',
  'suspended',
  'silent',
  'outdated',
  'unconfirmed',
  'menu',
  'draft',
  'held',
]);
export type Hold = z.infer<typeof holdSchema>;

export const OUTDATED =
  'an older Muntin holds this pane, and could let a shell run the message. Run `muntin quit --all`, or for Claude Code restart the pane.';

export const HOLD_TEXT: Record<Hold, string> = {
  stopped: 'Held until the agent runs again',
  suspended: 'Held while the agent is suspended. Type `fg` in its pane.',
  silent: 'Held until the agent reports that it is at rest. If it never does, type the message.',
  outdated: `Held: ${OUTDATED}`,
  unconfirmed: 'Held: the agent did not confirm the first message. Remove it if it arrived.',
  menu: 'Held until you close the menu',
  draft: 'Held until you submit or erase what is typed. Or close any menu, and go on.',
  held: 'Held until you go on',
};

export function canRelease(hold: Hold | null): boolean {
  return hold === 'unconfirmed' || hold === 'draft' || hold === 'held';
}
