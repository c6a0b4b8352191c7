import { setTimeout as sleep } from 'node:timers/promises';
import type { Pane } from '../../../shared/workspace/pane';
import type { Environments } from '../../environments/environments';
import { isRefusal, retryDelay } from './far-ending';
import { endSessionScript, isDurable } from './far-launch';

const ATTEMPTS = 20;
const ATTEMPT_MS = 30_000;

/** By pane. They outlast controllers, since a closed pane can be reopened. */
const underWay = new Map<string, AbortController>();

/** Ends a pane's durable session, if it has one, once its host answers. */
export async function endSession(environments: Environments, pane: Pane): Promise<void> {
  if (underWay.has(pane.id)) return;
  const ending = new AbortController();
  underWay.set(pane.id, ending);
  const environment = await environments.find(pane.environment).catch(() => null);
  const argv = ['sh', '-c', `${endSessionScript(pane.id)}; exit 0`];
  for (let tries = 0; environment && isDurable(environment) && tries < ATTEMPTS; tries++) {
    if (ending.signal.aborted) return;
    const signal = AbortSignal.any([ending.signal, AbortSignal.timeout(ATTEMPT_MS)]);
    const result = await environment.run({ argv, prompts: 'never' }, { signal }).catch(() => null);
    if (result && (result.code === 0 || isRefusal(result.stderr))) break;
    await sleep(retryDelay(tries), undefined, { ref: false });
  }
  if (underWay.get(pane.id) === ending) underWay.delete(pane.id);
}

/** Calls that off, for a pane that starts again. True if it was under way. */
export function spareSession(pane: string): boolean {
  underWay.get(pane)?.abort();
  return underWay.delete(pane);
}
