import { z } from 'zod';
import { command, noArgs, onPane } from './command';
import { hasPane } from './situation';

const zoom = { group: 'View', when: hasPane, args: onPane } as const;

export const settingsCommands = {
  'settings.openFile': command({ title: 'Open settings.json', group: 'App', args: noArgs }),
  /** Without a value, the setting is taken out of the file. */
  'settings.set': command({
    args: z.object({ key: z.string(), value: z.unknown().optional() }),
    from: ['window'],
  }),
  // Not Mod: Ctrl+Shift+- is Ctrl+_, which is undo in shells and Emacs.
  'view.zoomIn': command({ ...zoom, title: 'Larger text', key: 'Ctrl+Alt+=', macKey: 'Cmd+=' }),
  'view.zoomOut': command({ ...zoom, title: 'Smaller text', key: 'Ctrl+Alt+-', macKey: 'Cmd+-' }),
  'view.zoomReset': command({
    ...zoom,
    title: 'Reset text size',
    key: 'Ctrl+Alt+0',
    macKey: 'Cmd+0',
  }),
  'view.toggleTheme': command({ title: 'Switch dark and light', group: 'View', args: noArgs }),
};

export const settingsViewCommands = {
  'settings.open': command({ title: 'Settings', group: 'App', key: 'Mod+,', args: noArgs }),
};
