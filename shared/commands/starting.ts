import { command, onPane } from './command';
import { RESTARTS } from './destruction';
import { hasPane } from './situation';

export const startingCommands = {
  'pane.startAtHome': command({
    title: 'Restart pane in the home folder',
    group: 'Pane',
    when: hasPane,
    args: onPane,
    destroys: RESTARTS,
  }),
};
