import { command, noArgs } from './command';
import { hasOtherWindows } from './situation';

export const windowCommands = {
  'window.new': command({ title: 'New window', group: 'Window', key: 'Mod+Alt+N', args: noArgs }),
  'window.close': command({ title: 'Close window', group: 'Window', args: noArgs }),
  'window.next': command({
    title: 'Next window',
    group: 'Window',
    when: hasOtherWindows,
    args: noArgs,
  }),
};
