import type { Decision } from '../../shared/agent/requests';
import { focusedFrame } from '../workspace/pane-focus';

/** By way of the focused pane's card, so that a key answers only what the user can see. */
export function answerShownApproval(decision: Decision): void {
  focusedFrame()?.querySelector<HTMLElement>(`.approval [data-decision="${decision}"]`)?.click();
}

/** Moves the keyboard to the card's first field, or else to its text, which then scrolls by key. */
export function focusShownApproval(): void {
  const body = focusedFrame()?.querySelector<HTMLElement>('.approval-body');
  (body?.querySelector('input') ?? body)?.focus();
}
