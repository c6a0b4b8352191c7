import { CANCEL, CSI, moveTo, RESTORE_COLORS } from '../../../shared/terminal/sequences';
import type { Core } from '../../../shared/terminal/xterm-internals';
import { defaultTabStops, setTabStops } from './snapshot/modes';

/** Margins, charsets, the pen, the cursor's look, kitty keys and all private modes but the mouse. */
const SOFT_RESET = `${CSI}!p`;

/** Undoes what a program left switched on, keeps its output, and moves to a fresh line below it. */
export function modeReset(core: Core): string {
  const lastRow = lastUsedRow(core);
  return [
    CANCEL,
    core.buffers.active === core.buffers.alt ? `${CSI}?1047l` : '',
    SOFT_RESET,
    `${CSI}?1000;1006l${CSI}20l`,
    RESTORE_COLORS,
    setTabStops(defaultTabStops(core.cols)),
    lastRow < 0 ? moveTo(0, 0) : `${moveTo(0, lastRow)}\r\n`,
    // Only background colour can be left down here.
    `${CSI}J`,
  ].join('');
}

/** The normal screen's last row that has text or lies above the cursor; -1 if there is none. */
function lastUsedRow(core: Core): number {
  const { lines, ybase, y } = core.buffers.normal;
  let row = core.rows - 1;
  while (row >= y && !lines.get(ybase + row)?.getTrimmedLength()) row--;
  return row;
}
