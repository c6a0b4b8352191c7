import { command, noArgs } from './command';
import { inCodex, isSplit } from './situation';

export const keyCommands = {
  'help.keys': command({ title: 'Show all keys', group: 'App', key: 'Mod+/', args: noArgs }),
  'pane.focusByNumber': command({
    title: 'Focus a pane by number',
    group: 'Focus',
    when: isSplit,
    key: 'Mod+Space',
    // Cmd+Space is Spotlight's.
    macKey: 'Cmd+Shift+Space',
    args: noArgs,
  }),
  'agent.allow': command({
    title: 'Allow what the agent asks',
    group: 'Pane',
    when: inCodex,
    key: 'Mod+Y',
    args: noArgs,
  }),
  'agent.allowForConversation': command({
    title: 'Allow it for this conversation',
    group: 'Pane',
    when: inCodex,
    key: 'Mod+A',
    // Cmd+A selects all, and Cmd+X cuts.
    macKey: 'Cmd+Shift+A',
    args: noArgs,
  }),
  'agent.denyAndStop': command({
    title: 'Decline it and stop the turn',
    group: 'Pane',
    when: inCodex,
    key: 'Mod+X',
    macKey: 'Cmd+Shift+X',
    args: noArgs,
  }),
  'agent.focusRequest': command({
    title: 'Move into what the agent asks',
    group: 'Focus',
    when: inCodex,
    key: 'Mod+K',
    args: noArgs,
  }),
  'agent.deny': command({
    title: 'Decline what the agent asks',
    group: 'Pane',
    when: inCodex,
    key: 'Mod+N',
    args: noArgs,
  }),
};
