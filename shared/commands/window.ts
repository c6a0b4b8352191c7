import { command, noArgs } from './command';

export const windowCommands = {
  'window.new': command({ title: 'New window', group: 'Window', key: 'Mod+Alt+N', args: noArgs }),
  'window.close': command({ title: 'Close window', group: 'Window', args: noArgs }),
  'window.next': command({
    title: 'Next window',
    group: 'Window',
    when: ({ layout }) => layout.windows.length > 1,
    args: noArgs,
  }),
};
