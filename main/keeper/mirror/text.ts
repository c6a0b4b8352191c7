import type { Core, Line, ScreenBuffer } from '../../../shared/terminal/xterm-internals';

export type TextScope = 'screen' | 'history';

/** Plain text, with wrapped lines joined and trailing blanks trimmed. */
export function readText(core: Core, scope: TextScope): string {
  const { normal, alt, active } = core.buffers;
  if (scope === 'screen') return bufferText(core, active, active.ybase);
  const parts = (active === alt ? [normal, alt] : [normal]).map((b) => bufferText(core, b, 0));
  return parts.filter((part) => part !== '').join('\n');
}

function bufferText(core: Core, buffer: ScreenBuffer, firstRow: number): string {
  const end = buffer.ybase + core.rows;
  const lines: string[] = [];
  let joined = '';
  for (let row = firstRow; row < end; row++) {
    const line = buffer.lines.get(row);
    if (!line) break;
    const next = row + 1 < end ? buffer.lines.get(row + 1) : undefined;
    if (next?.isWrapped) {
      joined += line.translateToString(false, 0, wrappedWidth(line, next, core.cols));
    } else {
      lines.push((joined + line.translateToString(true, 0, core.cols)).trimEnd());
      joined = '';
    }
  }
  return lines.join('\n').trimEnd();
}

/** A wide character that did not fit leaves an empty last cell, which is no space. */
function wrappedWidth(line: Line, next: Line, cols: number): number {
  return line.getTrimmedLength() < cols && next.getWidth(0) === 2 ? cols - 1 : cols;
}
