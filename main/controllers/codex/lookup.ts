import { UserError } from '../../../shared/errors';
import type { Lookup } from '../agent/lookup';
import type { Rpc } from './rpc';

const SOURCES: Record<string, string> = { repo: 'project', user: 'personal', system: 'built in' };
/** A search ends the one before it that has the same token. */
const SEARCH_TOKEN = 'composer';

/** `openRpc` gives nothing while no server is ready. */
export function codexLookup(openRpc: () => Rpc | undefined, cwd: () => string): Lookup {
  function rpc(): Rpc {
    const open = openRpc();
    if (!open) throw new UserError('Codex is not running');
    return open;
  }

  return {
    async files(query) {
      const params = { query, roots: [cwd()], cancellationToken: SEARCH_TOKEN };
      const { files } = await rpc().request('fuzzyFileSearch', params);
      return files
        .filter(({ path }) => path !== '' && !/(?:^|[/\\])\.git(?:$|[/\\])/.test(path))
        .map(({ path, match_type, indices }) => ({
          path,
          isFolder: match_type === 'directory',
          hits: indices ?? [],
        }));
    },

    async skills() {
      // Codex does not watch a folder of skills that was made after it started.
      const { data } = await rpc().request('skills/list', { cwds: [cwd()], forceReload: true });
      return data
        .flatMap(({ skills }) => skills)
        .filter(({ enabled }) => enabled)
        .map(({ name, path, description, scope, pluginId }) => ({
          name,
          path,
          description,
          source: pluginId ?? SOURCES[scope] ?? scope,
        }));
    },
  };
}
