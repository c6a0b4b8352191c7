import { contrast, mix } from './color';
import type { Palette } from './palettes';

/** WCAG AA asks for 4.5. The rest is for the faint tints that some text sits on. */
const READABLE = 4.7;
/** Far enough above muted text that the two can be told apart. */
const PROMINENT = 7;
const HOVER_SHARE = 0x12 / 0xff;

type Ground = 'chrome' | 'surface' | 'raised' | 'overlay';
type Ink = 'text' | 'text-muted' | 'accent' | 'blocked' | 'done' | 'error';
export type InterfaceColors = Record<Ground | Ink | 'hover' | 'border' | 'on-accent', string>;

/** The colour tokens that tokens.css describes, in the hues of a terminal's palette. */
export function interfaceColors({
  dark,
  background,
  foreground,
  palette,
}: Palette): InterfaceColors {
  const extreme = dark ? '#ffffff' : '#000000';
  const grounds = {
    chrome: dark ? mix(background, '#000000', 0.3) : mix(background, foreground, 0.08),
    surface: background,
    raised: mix(background, foreground, 0.04),
    overlay: dark ? mix(background, foreground, 0.06) : mix(background, '#ffffff', 0.3),
  };
  const behindText = Object.values(grounds).flatMap((ground) => [
    ground,
    mix(ground, extreme, HOVER_SHARE),
  ]);
  /** The nearest shade of a colour that can be read on every ground. */
  const legible = (color: string = foreground, ratio: number = READABLE): string => {
    for (let share = 0; share < 1; share += 0.02) {
      const shade = mix(color, extreme, share);
      if (behindText.every((ground) => contrast(shade, ground) >= ratio)) return shade;
    }
    return extreme;
  };
  const [, red, green, yellow, blue] = palette;
  return {
    ...grounds,
    hover: `${extreme}12`,
    border: mix(background, foreground, dark ? 0.14 : 0.18),
    text: legible(foreground, PROMINENT),
    'text-muted': legible(mix(foreground, background, 0.35)),
    accent: legible(blue),
    'on-accent': dark ? grounds.chrome : background,
    blocked: legible(yellow),
    done: legible(green),
    error: legible(red),
  };
}
