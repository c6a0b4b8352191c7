import { canRelease, HOLD_TEXT } from '../agent/queue-hold';
import { counted } from '../counted';
import type { PaneStatus } from '../workspace/status';
import type { InboxItem } from './items';

export function cutItem(pane: string, { cut }: PaneStatus): InboxItem | null {
  if (!cut) return null;
  const { since, summary, isTurn } = cut;
  const id = `${pane}-${since.toString(36)}-cut`;
  return { id, pane, kind: 'cut', summary, since, approval: null, canContinue: isTurn };
}

/** It does not quote the messages, since every agent may read a summary. */
export function heldItem(pane: string, { queue, heldSince: since }: PaneStatus): InboxItem | null {
  if (!queue?.hold || since === undefined) return null;
  const summary = `${counted(queue.length, 'message')}. ${HOLD_TEXT[queue.hold]}`;
  const id = `${pane}-${since.toString(36)}-held`;
  const canContinue = canRelease(queue.hold);
  return { id, pane, kind: 'held', summary, since, approval: null, canContinue };
}
