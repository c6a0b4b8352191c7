import type { EnvironmentListing } from '../../shared/environments/state';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Environments } from './environments';

/** `all` is every one that was written down, or used. An ssh config can name hundreds of hosts. */
export type Check = 'all' | string[];

/** Every environment with its state, once those to check have been tried with no questions. */
export async function listEnvironments(
  environments: Environments,
  check: Check,
  inUse: string[] = [],
): Promise<EnvironmentListing[]> {
  const { entries } = await environments.catalogue();
  const checks = entries.map(async ({ source, definition: { id } }) => {
    const isMeant =
      source !== 'found' || inUse.includes(id) || environments.state(id) !== undefined;
    if (id === LOCAL || (check === 'all' ? isMeant : check.includes(id))) {
      await environments.check(id);
    }
  });
  await Promise.all(checks);
  return entries.map(({ definition: { id, kind } }) => {
    const state = environments.state(id);
    return {
      id,
      kind,
      state: state?.kind ?? 'idle',
      error: state?.kind === 'failed' ? state.reason : null,
      label: id === LOCAL ? 'This machine' : id,
      info: state?.kind === 'ready' ? state.info : null,
    };
  });
}
