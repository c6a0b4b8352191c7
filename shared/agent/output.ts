// A command's output as styled text. Colours and carriage returns count; nothing else does.

/** An index into the 16 named colours, or a CSS colour. */
export type Color = number | `rgb(${string})`;

export interface Style {
  color?: Color | undefined;
  background?: Color | undefined;
  bold?: boolean;
  dim?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
  strike?: boolean;
}

export interface Span {
  text: string;
  style: Style;
}

/** A sequence that the text ends in is dropped too, since its rest is yet to stream in. */
const TOKEN = new RegExp(
  [
    String.raw`\x1b\[([\d;:]*)m`,
    String.raw`([\r\n])`,
    String.raw`([^\0-\x08\n-\x1f\x7f-\x9f]+)`,
    String.raw`\x1b\[[0-?]*[ -/]*(?:[@-~]|$)`,
    String.raw`\x1b[\]P_^X][^\x07\x1b\n]*(?:\x07|\x1b\\|$)`,
    String.raw`\x1b[ -/]*[0-~]`,
  ].join('|'),
  'g',
);

const SWITCHES: Record<number, Style> = {
  1: { bold: true },
  2: { dim: true },
  3: { italic: true },
  4: { underline: true },
  7: { inverse: true },
  9: { strike: true },
  22: { bold: false, dim: false },
  23: { italic: false },
  24: { underline: false },
  27: { inverse: false },
  29: { strike: false },
  39: { color: undefined },
  49: { background: undefined },
};

/** The lines that a terminal would be left with. Text after a carriage return replaces its line. */
export function styledLines(output: string): Span[][] {
  let line: Span[] = [];
  const lines = [line];
  let style: Style = {};
  let hasReturned = false;
  for (const [, sgr, control, text] of output.matchAll(TOKEN)) {
    if (sgr !== undefined) style = restyled(style, sgr);
    else if (control === '\r') hasReturned = true;
    else if (control === '\n') lines.push((line = []));
    else if (text !== undefined) {
      if (hasReturned) line.length = 0;
      hasReturned = false;
      line.push({ text, style });
    }
  }
  while (lines.at(-1)?.every(({ text }) => text.trim() === '')) lines.pop();
  return lines;
}

export function outputText(output: string): string {
  return styledLines(output)
    .map((line) => line.map(({ text }) => text).join(''))
    .join('\n');
}

function restyled(before: Style, parameters: string): Style {
  let style = { ...before };
  const groups = parameters.split(';');
  while (groups.length > 0) {
    const [code = 0, ...parts] = (groups.shift() ?? '').split(':').map(Number);
    if (code === 0) style = {};
    else if (code === 4 && parts[0] === 0) style.underline = false;
    else if (code === 38 || code === 48 || code === 58) {
      const values = parts.length > 0 ? parts : groups.splice(0, groups[0] === '2' ? 4 : 2);
      if (code !== 58) style[code === 38 ? 'color' : 'background'] = colorOf(values.map(Number));
    } else if (code >= 30 && code <= 37) style.color = code - 30;
    else if (code >= 90 && code <= 97) style.color = code - 82;
    else if (code >= 40 && code <= 47) style.background = code - 40;
    else if (code >= 100 && code <= 107) style.background = code - 92;
    else Object.assign(style, SWITCHES[code]);
  }
  return style;
}

const cubeLevel = (step: number): number => (step === 0 ? 0 : 55 + step * 40);

function colorOf([mode, ...values]: number[]): Color | undefined {
  if (mode === 2 && values.length >= 3) return `rgb(${values.slice(-3).join(' ')})`;
  const [index] = values;
  if (mode !== 5 || index === undefined || !(index <= 255)) return undefined;
  if (index < 16) return index;
  const levels =
    index >= 232
      ? Array.from({ length: 3 }, () => 8 + (index - 232) * 10)
      : [36, 6, 1].map((unit) => cubeLevel(Math.floor((index - 16) / unit) % 6));
  return `rgb(${levels.join(' ')})`;
}
