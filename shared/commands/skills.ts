import { z } from 'zod';
import { capabilityRootSchema } from '../environments/choice';
import { command, onPane } from './command';
import { inCodex } from './situation';

export const skillCommands = {
  /** Replaces a root of the same id. */
  'skills.addRoot': command({
    args: onPane.extend({ root: capabilityRootSchema }),
    destroys: false,
  }),
  'skills.removeRoot': command({ args: onPane.extend({ id: z.string() }), destroys: false }),
};

export const skillViewCommands = {
  'agent.chooseSkills': command({
    title: 'Codex: choose folders of skills…',
    group: 'Pane',
    when: inCodex,
    args: onPane,
    destroys: false,
  }),
};
