import { z } from 'zod';
import { command, noArgs, paneReference, returns } from './command';

/** A pane whose closing would cut something short. */
export interface BusyPane {
  pane: string;
  /** What it is doing, by name: "vim is running". */
  doing: string;
}

export const closingCommands = {
  'tab.reopen': command({
    title: 'Reopen closed tab or pane',
    group: 'Tab',
    key: 'Mod+Z',
    args: noArgs,
  }),
  'tab.forgetClosed': command({
    title: 'Forget closed tabs and panes',
    group: 'Tab',
    args: noArgs,
  }),
  /** Closes the tab or else the pane, unless something there is busy. `id` says which it was. */
  'close.unlessBusy': command({
    args: z.object({ what: z.enum(['pane', 'tab']), id: paneReference.optional() }),
    result: returns<{ id: string; busy: BusyPane[] }>(),
    from: ['window'],
  }),
  'pane.listBusy': command({ args: noArgs, result: returns<BusyPane[]>(), from: ['window'] }),
};
