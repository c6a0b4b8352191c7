/** One pane in the background is drawn in this time, however many are busy. */
const TURN_MS = 50;

const waiting = new Set<() => void>();
let timer: ReturnType<typeof setTimeout> | undefined;

function next(): void {
  const [task] = waiting;
  timer = task && setTimeout(next, TURN_MS);
  if (!task) return;
  waiting.delete(task);
  task();
}

/**
 * Busy panes without the keyboard take turns, which leaves the page free to echo keys. A task that
 * is waiting already keeps its place.
 */
export function inTurn(task: () => void): void {
  waiting.add(task);
  if (timer === undefined) next();
}

export function leaveTurn(task: () => void): void {
  waiting.delete(task);
}
