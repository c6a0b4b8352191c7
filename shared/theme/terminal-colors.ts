import type { Appearance } from '../terminal/appearance';

export type TerminalColors = Omit<Appearance, 'cellWidth' | 'cellHeight'>;

/** The backgrounds are the interface's `--surface`. */
const DARK: TerminalColors = {
  dark: true,
  foreground: '#d9dee7',
  background: '#16191f',
  cursor: '#d9dee7',
  // prettier-ignore
  palette: [
    '#2b303a', '#f27a76', '#78ce93', '#e8bd6d', '#74a9ff', '#c99cf0', '#68cbd6', '#c3cad6',
    '#7b8597', '#ff9a95', '#97e2ae', '#f7d48f', '#9cc2ff', '#dcb9fb', '#8fe0e8', '#f2f5f9',
  ],
};

const LIGHT: TerminalColors = {
  dark: false,
  foreground: '#1f242d',
  background: '#ffffff',
  cursor: '#1f242d',
  // prettier-ignore
  palette: [
    '#1f242d', '#c22a2a', '#176f39', '#8f5400', '#1f62d0', '#8a3fc0', '#0c727d', '#b4bac5',
    '#667080', '#d93a3a', '#1d8244', '#a26400', '#2f72e0', '#9c52d4', '#10818d', '#eceef1',
  ],
};

export function terminalColors(dark: boolean): TerminalColors {
  return dark ? DARK : LIGHT;
}
