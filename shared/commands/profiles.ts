import { command, noArgs, onPane, returns } from './command';
import { hasPane } from './situation';

/** How a refusal for lack of memory starts, so that a view can offer to go ahead. */
export const LOW_MEMORY = 'too little memory to start an agent';

export const profileCommands = {
  /** The figures, if an agent would be refused now. */
  'memory.shortage': command({ args: noArgs, result: returns<string | null>(), destroys: false }),
};

export const profileViewCommands = {
  'pane.chooseAgent': command({
    title: 'New agent pane from a profile…',
    group: 'Pane',
    args: onPane,
    destroys: false,
  }),
  'pane.startAnyway': command({
    title: 'Restart agent despite low memory',
    group: 'Pane',
    when: hasPane,
    args: onPane,
    destroys: { through: 'pane.restart' },
  }),
};
