import { commands, type CommandId } from '../../shared/commands/table';
import { defaultKey } from '../../shared/keys/keymap';

export function keyOf(id: CommandId): string | undefined {
  return defaultKey(id, window.muntin.platform);
}

/** A command's title with its key, for a tooltip. */
export function hintFor(id: CommandId): string {
  const key = keyOf(id);
  const title = commands[id].title ?? id;
  return key ? `${title} (${key})` : title;
}
