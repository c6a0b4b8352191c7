import { command, noArgs } from './command';

/** Commands that the page runs itself, because they act on what only it knows. */
export const viewCommands = {
  'edit.copy': command({ title: 'Copy', key: 'Mod+C', args: noArgs }),
  'edit.paste': command({ title: 'Paste', key: 'Mod+V', args: noArgs }),
};
