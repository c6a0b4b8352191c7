import { command, noArgs } from './command';
import { hasOtherWindows } from './situation';

export const windowCommands = {
  'window.new': command({
    title: 'New window',
    group: 'Window',
    key: 'Mod+Alt+N',
    args: noArgs,
    destroys: false,
  }),
  'window.close': command({
    title: 'Close window',
    group: 'Window',
    args: noArgs,
    destroys: false,
  }),
  /** The page is offering to end the panes before the last window closes. */
  'window.noteOffer': command({ args: noArgs, from: ['window'], destroys: false }),
  'window.next': command({
    title: 'Next window',
    group: 'Window',
    when: hasOtherWindows,
    args: noArgs,
    destroys: false,
  }),
};
