import { isCharacter, keyNamed, MODIFIERS, shifted, strokeOf, type Stroke } from './stroke';

/** The part of a keyboard event that names a key. */
export interface KeyPress {
  key: string;
  code: string;
  ctrlKey: boolean;
  altKey: boolean;
  shiftKey: boolean;
  metaKey: boolean;
  /** Windows reports AltGr as Ctrl and Alt too. */
  altGraph: boolean;
}

/** Cyrillic layouts put their own punctuation on these keys, and have no other for `/` or `\`. */
const DISPLACED: Record<string, string> = { Slash: '.,', Backslash: '/' };

export function isModifierKey(key: string): boolean {
  return /^(?:Control|Shift|Alt|AltGraph|Meta|Super|Hyper|Fn|(?:Caps|Num|Scroll)Lock)$/.test(key);
}

/** The character that a press types, if it types one. */
export function textOf(press: KeyPress): string | undefined {
  const isShortcut = press.metaKey || (!press.altGraph && (press.ctrlKey || press.altKey));
  return isCharacter(press.key) && !isShortcut ? press.key : undefined;
}

/** What a US keyboard has at that place. */
function keyAt(code: string): string | undefined {
  return keyNamed(code.replace(/^(?:Key|Digit)/, ''));
}

/**
 * The strokes that a press may mean, the likeliest first. A Latin letter or an ASCII symbol is what
 * the layout says it is. Any other key is also what a US keyboard has in its place.
 */
export function strokesOf(press: KeyPress): Stroke[] {
  const held = {
    ctrl: press.ctrlKey && !press.altGraph,
    alt: press.altKey && !press.altGraph,
    shift: press.shiftKey,
    cmd: press.metaKey,
  };
  const modifiers = MODIFIERS.filter((modifier) => held[modifier]);
  const butShift = modifiers.filter((modifier) => modifier !== 'shift');
  const typed = keyNamed(press.key);
  const place = press.altGraph ? undefined : keyAt(press.code);
  const byPlace = (): Stroke[] => {
    if (!place) return [];
    const symbol = held.shift && shifted(place);
    return [...(symbol ? [strokeOf(butShift, symbol)] : []), strokeOf(modifiers, place)];
  };

  if (!typed) return byPlace();
  const asTyped = strokeOf(modifiers, typed);
  if (/^[a-z]/.test(typed)) return [asTyped];
  if (!/^[!-~]$/.test(typed)) return [asTyped, ...byPlace()];
  if (butShift.length > 0 && DISPLACED[press.code]?.includes(typed)) return byPlace();
  // Shift may be only the way to reach the symbol, and AZERTY has symbols where the digits are.
  const strokes = [asTyped, strokeOf(butShift, typed)];
  if (press.code.startsWith('Digit') && place) strokes.push(strokeOf(modifiers, place));
  // Shift turns a German comma into a semicolon. Ctrl with _, ^ or @ is the program's to have.
  const isMod = held.ctrl && held.shift && !'_^@'.includes(typed);
  if (isMod && place && !/^[a-z]/.test(place)) strokes.push(strokeOf(modifiers, place));
  return [...new Set(strokes)];
}

/** Whether a text field needs this press, to move, select, delete or undo. */
export function isEditingKey(press: KeyPress, platform: string): boolean {
  const [stroke = '', byPlace = ''] = strokesOf(press);
  const editing =
    platform === 'darwin'
      ? /^(?:(?:cmd\+|alt\+)?(?:shift\+)?(?:left|right|up|down|home|end|backspace|delete)|cmd\+(?:[axz]|shift\+z)|ctrl\+[abdefhknp])$/
      : /^(?:(?:ctrl\+)?(?:shift\+)?(?:left|right|up|down|home|end|backspace|delete)|ctrl\+(?:[acvxyz]|shift\+z))$/;
  return editing.test(stroke) || editing.test(byPlace);
}
