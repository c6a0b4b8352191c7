import { stripVTControlCharacters } from 'node:util';
import { CSI, moveTo, osc } from '../../../shared/terminal/sequences';

/** Each of tmux's flags, and the private mode that it stands for. */
const MODES = {
  cursor_flag: 25,
  wrap_flag: 7,
  keypad_cursor_flag: 1,
  keypad_flag: 66,
  mouse_standard_flag: 1000,
  mouse_button_flag: 1002,
  mouse_all_flag: 1003,
  mouse_sgr_flag: 1006,
  '@paste': 2004,
};
const ON_BY_DEFAULT = [25, 7];

/** A shell that marks its prompts has a command in the foreground. */
const IS_BUSY = '&&:#{@marks},#{!=:#{pane_current_command},#{b:default-shell}}';

const FIELDS = [
  IS_BUSY,
  'cursor_x',
  'cursor_y',
  'pane_height',
  'history_size',
  'alternate_on',
  'alternate_saved_x',
  'alternate_saved_y',
  'scroll_region_upper',
  'scroll_region_lower',
  ...Object.keys(MODES),
];

export const STATE_PREFIX = 'muntin-state ';
const FORMAT = [...FIELDS, 'pane_current_path'].map((name) => `#{${name}}`).join(',');

/** One line, so that no output comes between the answers. */
export const ASK_FOR_SCREEN = [
  `display-message -p "${STATE_PREFIX}${FORMAT}"`,
  'capture-pane -peJ -S - -E -1',
  'capture-pane -peJqa',
  'capture-pane -peJ',
].join(' ; ');
export const SCREEN_ANSWERS = 4;

/** So many lines in a row are taken for the same output. */
const ANCHOR_LINES = 8;

/** The lines of the far history that follow the last that the pane has shown. */
export function missedLines(far: string[], shown: string): string[] {
  const bare = (line: string): string => stripVTControlCharacters(line).trimEnd();
  const known = `\n${shown.split('\n').map(bare).join('\n')}\n`;
  const lines = far.map(bare);
  const knownLines = new Set(known.split('\n'));
  const last = lines.findLastIndex((line, at) => {
    if (!knownLines.has(line)) return false;
    const anchor = lines.slice(Math.max(0, at + 1 - ANCHOR_LINES), at + 1).join('\n');
    return anchor.trim() !== '' && known.includes(`\n${anchor}\n`);
  });
  return far.slice(last + 1);
}

/** What brings a pane up to date with a session, from the answers to `ASK_FOR_SCREEN`. */
export function redraw(answers: string[][], shown: string): { text: string; folder: string } {
  const [state = [], history = [], hidden = [], screen = []] = answers;
  const values = state.join('\n').slice(STATE_PREFIX.length).split(',');
  const field = (name: string): number => Number(values[FIELDS.indexOf(name)]) || 0;
  const rows = (lines: string[]): string => `${lines.join('\r\n')}${CSI}m`;

  const missed = field('history_size') > 0 ? missedLines(history, shown) : [];
  const parts = field(IS_BUSY) ? ['A', 'B', 'C'].map((mark) => osc(`133;${mark}`)) : [];
  if (missed.length > 0) parts.push(rows(missed), '\r\n');
  // From the last row, since the pane may have been resized since tmux was asked.
  const lastRow = field('pane_height') - 1;
  const cursor = (x: string, y: string): string =>
    `${`${CSI}A`.repeat(Math.max(0, lastRow - field(y)))}${CSI}${field(x) + 1}G`;
  if (field('alternate_on')) {
    const saved = cursor('alternate_saved_x', 'alternate_saved_y');
    parts.push(rows(hidden), saved, `${CSI}?1049h`, moveTo(0, 0));
  }
  parts.push(rows(screen), cursor('cursor_x', 'cursor_y'));
  const [top, bottom] = [field('scroll_region_upper'), field('scroll_region_lower')];
  if (top > 0 || bottom < lastRow) {
    parts.push(`${CSI}${top + 1};${bottom + 1}r`, moveTo(field('cursor_x'), field('cursor_y')));
  }
  for (const [name, mode] of Object.entries(MODES)) {
    const isOn = field(name) === 1;
    if (isOn !== ON_BY_DEFAULT.includes(mode)) parts.push(`${CSI}?${mode}${isOn ? 'h' : 'l'}`);
  }
  return { text: parts.join(''), folder: values.slice(FIELDS.length).join(',') };
}
