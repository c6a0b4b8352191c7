import { z } from 'zod';
import type { Side } from '../workspace/split-tree';
import { command, onPane, paneReference, type Command } from './command';
import { isSplit } from './situation';

function focusSide(title: string, side: Capitalize<Side>): Command<typeof onPane, void> {
  return command({
    title,
    group: 'Focus',
    when: isSplit,
    key: `Mod+${side}`,
    macKey: `Cmd+Alt+${side}`,
    args: onPane,
  });
}

export const focusCommands = {
  'pane.focus': command({ args: z.object({ pane: paneReference }) }),
  'pane.focusLeft': focusSide('Focus the pane to the left', 'Left'),
  'pane.focusRight': focusSide('Focus the pane to the right', 'Right'),
  'pane.focusUp': focusSide('Focus the pane above', 'Up'),
  'pane.focusDown': focusSide('Focus the pane below', 'Down'),
};
