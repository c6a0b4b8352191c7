import { homedir } from 'node:os';
import type { startingCommands } from '../../shared/commands/starting';
import type { Handlers } from './context';

export const startingHandlers: Handlers<typeof startingCommands> = {
  'pane.startAtHome': (context, { pane: reference }) => {
    const { workspace } = context.app;
    const pane = { ...context.pane(reference), cwd: homedir() };
    const status = { ...workspace.status(pane.id), cwd: pane.cwd };
    workspace.add([{ pane, status }], workspace.layout);
    return context.controller(pane.id).start();
  },
};
