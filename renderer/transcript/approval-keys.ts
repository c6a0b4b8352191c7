import type { Decision } from '../../shared/agent/events';
import { focusedFrame } from '../workspace/pane-focus';

/** By way of the focused pane's card, so that a key answers only what the user can see. */
export function answerShownApproval(decision: Decision): void {
  focusedFrame()?.querySelector<HTMLElement>(`.approval [data-decision="${decision}"]`)?.click();
}
