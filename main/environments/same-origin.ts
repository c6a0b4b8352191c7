import { UserError } from '../../shared/errors';
import type { Pane } from '../../shared/workspace/pane';
import type { EnvironmentOrigins } from '../store/environment-origins';
import type { Entry } from './catalogue';

const NAMES: Record<string, string> = {
  settings: 'an entry of settings.json',
  toml: 'an entry of environments.toml',
  found: 'a host or distribution that this machine lists',
};

/** An entry that only names the ssh host of its own id is that host, with or without the entry. */
function originOf({ source, definition }: Entry): Entry['source'] {
  const isPlainHost =
    definition.kind === 'ssh' && definition.host === definition.id && definition.args.length === 0;
  return isPlainHost ? 'found' : source;
}

/**
 * Deleting an entry can uncover another machine of the same id, and open panes must not move to it.
 * To write an entry in settings.json is to say what the id means, so that always counts.
 */
export function requireSameOrigin(
  origins: EnvironmentOrigins,
  panes: Pick<Pane, 'environment' | 'selection'>[],
  codexHome: string,
  entry: Entry,
): void {
  const { id } = entry.definition;
  const [before, now] = [origins.get(codexHome, id), originOf(entry)];
  if (before === now) return;
  const isInUse = panes.some((pane) =>
    [pane, ...(pane.selection ?? [])].some(({ environment }) => environment === id),
  );
  if (before !== undefined && entry.source !== 'settings' && isInUse) {
    throw new UserError(
      `the environment "${id}" was ${NAMES[before]}, and is now ${NAMES[now]}, which may be ` +
        'another machine; define it in settings.json, or close the panes that use it',
    );
  }
  origins.set(codexHome, id, now);
}
