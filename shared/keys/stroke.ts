import { UserError } from '../errors';

export const MODIFIERS = ['ctrl', 'cmd', 'alt', 'shift'] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** One key with its modifiers, in the one spelling that is compared: `ctrl+shift+d`. */
export type Stroke = string;

// prettier-ignore
const MODIFIER_WORDS = new Map<string, Modifier>([
  ['ctrl', 'ctrl'], ['control', 'ctrl'], ['shift', 'shift'],
  ['alt', 'alt'], ['option', 'alt'], ['opt', 'alt'],
  ['cmd', 'cmd'], ['command', 'cmd'], ['super', 'cmd'], ['meta', 'cmd'], ['win', 'cmd'],
]);
const TMUX_MODIFIERS: Record<string, string> = { c: 'ctrl+', m: 'alt+', s: 'shift+' };

// prettier-ignore
const NAMED_KEYS = [
  'Left', 'Right', 'Up', 'Down', 'Home', 'End', 'PageUp', 'PageDown', 'Insert', 'Delete',
  'Enter', 'Tab', 'Space', 'Backspace', 'Escape',
  ...Array.from({ length: 24 }, (_, index) => `F${index + 1}`),
];
const LABELS = new Map(NAMED_KEYS.map((name) => [name.toLowerCase(), name]));

// prettier-ignore
const ALIASES = new Map(Object.entries({
  arrowleft: 'left', arrowright: 'right', arrowup: 'up', arrowdown: 'down', esc: 'escape',
  return: 'enter', del: 'delete', ins: 'insert', pgup: 'pageup', pgdn: 'pagedown', ' ': 'space',
  plus: '+', minus: '-', equal: '=', comma: ',', period: '.', slash: '/', backslash: '\\',
  backquote: '`', semicolon: ';', quote: "'", bracketleft: '[', bracketright: ']',
}));

/** The symbols of a US keyboard, and what Shift makes of each. */
const PLAIN = "`1234567890-=[]\\;',./";
const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';

export function shifted(key: string): string | undefined {
  return key.length === 1 ? SHIFTED[PLAIN.indexOf(key)] : undefined;
}

export function unshifted(key: string): string | undefined {
  return key.length === 1 ? PLAIN[SHIFTED.indexOf(key)] : undefined;
}

export function isCharacter(key: string): boolean {
  return /^.$/u.test(key);
}

/** The name that strokes use for a key, or undefined if there is no such key. */
export function keyNamed(word: string): string | undefined {
  const key = ALIASES.get(word.toLowerCase()) ?? word.toLowerCase();
  return LABELS.has(key) || isCharacter(key) ? key : undefined;
}

export function strokeOf(modifiers: readonly Modifier[], key: string): Stroke {
  const base = modifiers.includes('shift') ? (unshifted(key) ?? key) : key;
  return [...MODIFIERS.filter((modifier) => modifiers.includes(modifier)), base].join('+');
}

export function partsOf(stroke: Stroke): { modifiers: Modifier[]; key: string } {
  return {
    modifiers: MODIFIERS.filter((modifier) => stroke.includes(`${modifier}+`)),
    key: stroke.endsWith('+') ? '+' : stroke.slice(stroke.lastIndexOf('+') + 1),
  };
}

function parseStroke(text: string, platform: string): Stroke {
  const spelled = text.replace(/^(?:[cms]-)+(?=.)/i, (tmux) =>
    tmux.replace(/(.)-/g, (_, letter: string) => TMUX_MODIFIERS[letter.toLowerCase()] ?? ''),
  );
  const modifiers: Modifier[] = [];
  const keys: string[] = [];
  // A plus where a word should start is the key itself.
  for (const [, word = ''] of spelled.matchAll(/(\+|[^+]+)\+?/g)) {
    const modifier = MODIFIER_WORDS.get(word.toLowerCase());
    const key = keyNamed(word);
    if (word.toLowerCase() === 'mod') modifiers.push(...modOn(platform));
    else if (modifier) modifiers.push(modifier);
    else if (key) keys.push(key);
    else throw new UserError(`"${word}" is not a key or a modifier; write it like "ctrl+shift+y"`);
  }
  const [key, extra] = keys;
  if (key === undefined) throw new UserError(`"${text}" has modifiers but no key`);
  if (extra !== undefined) {
    throw new UserError(`"${text}" has two keys; put a space between the keys of a chord`);
  }
  return strokeOf(modifiers, key);
}

function modOn(platform: string): Modifier[] {
  return platform === 'darwin' ? ['cmd'] : ['ctrl', 'shift'];
}

/**
 * Reads a key or a chord as people write it: `Mod+D`, `ctrl++`, `C-a`, `ctrl+k ctrl+w`.
 * With a `prefix`, that word stands for it. Throws a `UserError` that says what is wrong.
 */
export function parseKey(text: string, platform: string, prefix?: readonly Stroke[]): Stroke[] {
  const closedUp = text.trim().replace(/([a-z]{3,})\s*\+\s*(?=\S)/gi, (all, word: string) => {
    const isModifier = MODIFIER_WORDS.has(word.toLowerCase()) || word.toLowerCase() === 'mod';
    return isModifier ? `${word}+` : all;
  });
  if (closedUp === '') throw new UserError('no key is given');
  return closedUp
    .split(/\s+/)
    .flatMap((word) =>
      prefix && word.toLowerCase() === 'prefix' ? prefix : parseStroke(word, platform),
    );
}

function keyLabel(key: string): string {
  return LABELS.get(key) ?? (isCharacter(key.toUpperCase()) ? key.toUpperCase() : key);
}

/** As the user reads it: `Ctrl+Shift+D`, or `Ctrl+B %`. */
export function labelOf(strokes: readonly Stroke[], platform: string): string {
  const cmd = platform === 'darwin' ? 'Cmd' : 'Super';
  const words = { ctrl: 'Ctrl', cmd, alt: 'Alt', shift: 'Shift' };
  return strokes
    .map(partsOf)
    .map(({ modifiers, key }) =>
      // A bare capital would look as if it needed Shift.
      modifiers.length === 0 && isCharacter(key)
        ? key
        : [...modifiers.map((modifier) => words[modifier]), keyLabel(key)].join('+'),
    )
    .join(' ');
}
