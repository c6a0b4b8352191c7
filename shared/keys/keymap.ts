import { COMMAND_IDS, commands, type CommandId } from '../commands/table';

/** The part of a keyboard event that names a key. */
export interface KeyPress {
  key: string;
  code: string;
  ctrlKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
  metaKey: boolean;
}

const MODIFIERS = ['ctrl', 'alt', 'shift', 'cmd'] as const;

/** A command's default key as the user reads it, such as `Ctrl+Shift+D`. */
export function defaultKey(id: CommandId, platform: string): string | undefined {
  const { key, macKey } = commands[id];
  return platform === 'darwin'
    ? (macKey ?? key)?.replace('Mod', 'Cmd')
    : key?.replace('Mod', 'Ctrl+Shift');
}

function canonical(key: string): string {
  const parts = key.toLowerCase().split('+');
  return [...MODIFIERS.filter((modifier) => parts.includes(modifier)), parts.at(-1)].join('+');
}

export function defaultKeymap(platform: string): Map<string, CommandId> {
  return new Map(
    COMMAND_IDS.flatMap((id) => {
      const key = defaultKey(id, platform);
      return key ? [[canonical(key), id] as const] : [];
    }),
  );
}

/** A Latin letter is what the layout says it is; other letters and digits go by their place. */
export function nameOfPress(press: KeyPress): string {
  const place = /^(?:Key|Digit)(.)$/.exec(press.code)?.[1];
  const key = /^[a-z]$/i.test(press.key) ? press.key : (place ?? press.key.replace('Arrow', ''));
  const held = {
    ctrl: press.ctrlKey,
    alt: press.altKey,
    shift: press.shiftKey,
    cmd: press.metaKey,
  };
  return [...MODIFIERS.filter((modifier) => held[modifier]), key.toLowerCase()].join('+');
}
