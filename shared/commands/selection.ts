import { z } from 'zod';
import { choiceSchema, type Choice } from '../environments/choice';
import type { SelectionView } from '../environments/selection';
import { command, onPane, returns } from './command';
import { inCodex } from './situation';

export const selectionCommands = {
  'selection.get': command({
    args: onPane,
    result: returns<{ choices: Choice[]; view: SelectionView | null }>(),
    destroys: false,
  }),
  'selection.set': command({
    args: onPane.extend({ choices: z.array(choiceSchema) }),
    result: returns<{ skipped: string[] }>(),
    destroys: false,
  }),
  'selection.confirm': command({
    args: onPane.extend({ environment: z.string() }),
    destroys: false,
  }),
  'selection.retry': command({ args: onPane, destroys: false }),
};

export const selectionViewCommands = {
  'agent.chooseEnvironments': command({
    title: 'Codex: choose where it runs…',
    group: 'Pane',
    when: inCodex,
    args: onPane,
    destroys: false,
  }),
};
