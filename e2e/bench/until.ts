import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 20;
const TIMEOUT_MS = 60_000;

/** Asks until there is an answer. For setting a scene, not for timing one. */
export async function until<T>(
  what: string,
  ask: () => Promise<T | false | undefined>,
): Promise<T> {
  const deadline = performance.now() + TIMEOUT_MS;
  while (performance.now() < deadline) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(POLL_MS);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
