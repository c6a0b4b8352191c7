import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import type { savedLayoutCommands } from '../../shared/commands/saved-layout';
import { UserError } from '../../shared/errors';
import { LOCAL } from '../../shared/workspace/inherit';
import { focusedPaneOf, locatePane } from '../../shared/workspace/layout';
import { withTab } from '../../shared/workspace/reopen';
import { fitInto } from '../../shared/workspace/resize';
import { commandsOf, fromSaved, toSaved } from '../layouts/convert';
import {
  baseOf,
  layoutFile,
  layoutsFolder,
  listLayouts,
  readLayout,
  writeLayout,
} from '../layouts/files';
import { inheritFrom } from '../workspace/inherited-folder';
import { addPanes } from '../workspace/open-pane';
import type { CommandContext, Handlers } from './context';
import { findTab } from './tab';

function focusedFolder(context: CommandContext): string {
  const pane = focusedPaneOf(context.window());
  return inheritFrom(context.app.workspace, pane, LOCAL).cwd ?? homedir();
}

export const savedLayoutHandlers: Handlers<typeof savedLayoutCommands> = {
  'layout.list': (context) => {
    const folder = layoutsFolder(focusedFolder(context));
    return { folder, names: listLayouts(folder) };
  },

  'layout.write': (context, { layout, folder, pane, overwrite }) => {
    const { workspace } = context.app;
    const { id } = context.pane(pane ?? context.caller.pane);
    const tab = findTab(context, locatePane(workspace.layout, id)?.tab.id);
    const file = layoutFile(layout, folder ?? focusedFolder(context));
    const isSaved = writeLayout(file, toSaved(workspace, tab, baseOf(file)), overwrite);
    return { kind: isSaved ? 'saved' : 'exists', file };
  },

  'layout.load': async (context, { layout, folder, confirmed, ignoreMemory }) => {
    const { app, caller } = context;
    const file = layoutFile(layout, folder ?? focusedFolder(context));
    // One reading of the file gives both the digest and what runs.
    const { tab, panes } = fromSaved(readLayout(file), baseOf(file), app.settings.current());
    // One unknown environment opens nothing.
    for (const { pane } of panes) {
      for (const { environment } of [
        ...(pane.selection ?? [pane]),
        ...(pane.capabilityRoots ?? []),
      ]) {
        await app.environmentsOf(pane).find(environment);
      }
    }
    const root = fitInto(tab.root, app.areas.of(context.window().id));
    if (!root)
      throw new UserError(`no room for the ${panes.length} panes of ${file}; enlarge the window`);
    const commands = commandsOf(panes);
    const digest = createHash('sha256').update(JSON.stringify(commands)).digest('hex');
    if (commands.length > 0 && !app.confirmedLayouts.has(file, digest)) {
      if (confirmed !== digest) return { kind: 'unconfirmed', file, commands, digest };
      app.confirmedLayouts.set(file, digest);
    }
    const starts = addPanes(
      app,
      panes,
      withTab(app.workspace.layout, context.window().id, { ...tab, root }),
      { ...context.opener(), ignoreMemory },
    );
    if (caller.source === 'cli') await Promise.all(starts);
    return { kind: 'opened', panes: tab.recent };
  },
};
