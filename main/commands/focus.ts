import type { focusCommands } from '../../shared/commands/focus';
import { neighbour } from '../../shared/workspace/geometry';
import { focusPane, locatePane } from '../../shared/workspace/layout';
import type { Side } from '../../shared/workspace/split-tree';
import type { CommandContext, Handlers } from './context';

function focusSide(side: Side): (context: CommandContext, args: { pane?: string }) => void {
  return (context, args) => {
    const { workspace } = context.app;
    const from = context.pane(args.pane).id;
    const tab = locatePane(workspace.layout, from)?.tab;
    const next = tab && neighbour(tab.root, from, side, tab.recent);
    if (next) workspace.arrange(focusPane(workspace.layout, next));
  };
}

export const focusHandlers: Handlers<typeof focusCommands> = {
  'pane.focus': (context, { pane }) => {
    const { workspace, windows } = context.app;
    workspace.arrange(focusPane(workspace.layout, context.pane(pane).id));
    if (context.caller.source === 'cli') windows.raise();
  },
  'pane.focusLeft': focusSide('left'),
  'pane.focusRight': focusSide('right'),
  'pane.focusUp': focusSide('up'),
  'pane.focusDown': focusSide('down'),
};
