import type { searchViewCommands } from '../../shared/commands/search';
import { runCommand } from '../bridge/connection';
import type { PageHandlers } from '../commands/page-handlers';
import { askToChoose } from '../dialogs/ask';
import { openSearch } from './search-dialog';

type Handled =
  keyof typeof searchViewCommands | 'search.clearPane' | 'search.clearAll' | 'pane.makePrivate';

async function confirm(title: string, body: string, label: string): Promise<boolean> {
  const choices = [{ value: true, label, look: 'danger' as const }];
  return (await askToChoose({ title, body: <p>{body}</p>, choices })) ?? false;
}

export const searchHandlers: PageHandlers<Handled> = {
  'search.open': () => openSearch(),
  'search.clearPane': async (args) => {
    const body =
      'Search will no longer find what it has shown so far. The pane itself is unchanged.';
    if (await confirm('Clear this pane’s search history?', body, 'Clear')) {
      await runCommand('search.clearPane', args);
    }
  },
  'search.clearAll': async () => {
    const body = 'Search will no longer find what any pane, open or closed, has shown so far.';
    if (await confirm('Clear all search history?', body, 'Clear')) {
      await runCommand('search.clearAll', {});
    }
  },
  'pane.makePrivate': async (args) => {
    const body =
      'Its saved history, transcript and search history are erased, and no more is stored. Once closed, it cannot be reopened. It stays private for good.';
    if (await confirm('Make this pane private?', body, 'Make private')) {
      await runCommand('pane.makePrivate', args);
    }
  },
};
