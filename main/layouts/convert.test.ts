import { expect, test } from 'vitest';
import { describeCommand } from '../../shared/layouts/commands';
import { formatLayout, parseLayout } from '../../shared/layouts/format';
import { settingsSchema } from '../../shared/settings/schema';
import { commandsOf, fromSaved, toSaved } from './convert';

test('a far pane keeps its environment, and its folder is not looked for here', () => {
  const selection = [{ environment: 'far', cwd: '/only/there' }, { environment: 'local' }];
  const row = [
    { kind: 'command', environment: 'far', folder: '~/only/there', command: ['make'] },
    { kind: 'codex', environment: 'far', folder: '/only/there', selection },
  ];
  const { tab, panes } = fromSaved({ layout: { row } }, __dirname, settingsSchema.parse({}));
  expect(commandsOf(panes).map(describeCommand)).toEqual(['[on far] make']);
  const workspace = { pane: (id) => panes.find(({ pane }) => pane.id === id).pane };
  const saved = parseLayout(formatLayout(toSaved(workspace, tab, __dirname)));
  expect(saved.layout.row).toMatchObject(row);
});
