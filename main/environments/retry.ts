/** To try these again unasked could lock an account, and cannot help. */
export function isRefusal(words: string): boolean {
  return /Permission denied|Host key verification failed|Too many authentication failures/.test(
    words,
  );
}

const FIRST_DELAY_MS = 1000;
const MAX_DELAY_MS = 30_000;

export function retryDelay(attempts: number): number {
  return Math.min(MAX_DELAY_MS, FIRST_DELAY_MS * 2 ** attempts);
}
