import type { ITerminalOptions, ITheme } from '@xterm/xterm';
import { terminalColors, type TerminalColors } from '../../shared/theme/terminal-colors';

export const FONT = {
  fontFamily: "'JetBrains Mono', ui-monospace, monospace",
  fontSize: 13,
} satisfies ITerminalOptions;

export const darkScheme = matchMedia('(prefers-color-scheme: dark)');

export async function loadTerminalFont(): Promise<void> {
  const styles = ['', 'bold', 'italic'];
  await Promise.allSettled(
    styles.map((style) => document.fonts.load(`${style} ${FONT.fontSize}px ${FONT.fontFamily}`)),
  );
}

export function currentColors(): TerminalColors {
  return terminalColors(darkScheme.matches);
}

// prettier-ignore
const PALETTE_NAMES = [
  'black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white', 'brightBlack', 'brightRed',
  'brightGreen', 'brightYellow', 'brightBlue', 'brightMagenta', 'brightCyan', 'brightWhite',
] as const;

export function themeOf({ dark, foreground, background, cursor, palette }: TerminalColors): ITheme {
  return {
    foreground,
    background,
    cursor,
    cursorAccent: background,
    overviewRulerBorder: background,
    selectionBackground: dark ? '#74a9ff50' : '#1f62d035',
    ...Object.fromEntries(PALETTE_NAMES.map((name, index) => [name, palette[index]])),
  };
}
