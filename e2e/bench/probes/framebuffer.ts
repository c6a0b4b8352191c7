import { openSync, readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Cells in one colour, which a terminal can be told to draw and its window searched for. */
export interface Bar {
  text: string;
  pixels: Buffer;
}

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];
/** The colours of xterm's cube that are full red, but for the palest, which themes use. */
const FIRST_COLOUR = 196;
const COLOURS = 30;
const BAR_CELLS = 30;
/** Wider than any stroke of a glyph. */
const BAR_PIXELS = 100;
/** Less than the height of a cell. */
const LINE_STEP = 10;
const TIMEOUT_MS = 90_000;

let barsMade = 0;

/** Each has another colour than those before it, which may still be on screen. */
export function nextBar(): Bar {
  const index = barsMade++ % COLOURS;
  const [green = 0, blue = 0] = [CUBE_LEVELS[Math.floor(index / 6)], CUBE_LEVELS[index % 6]];
  return {
    text: `\x1b[48;5;${FIRST_COLOUR + index}m${' '.repeat(BAR_CELLS)}\x1b[0m`,
    pixels: Buffer.from([blue, green, 255]),
  };
}

/** What Xvfb shows, read from the XWD file that it keeps its screen in. */
export class Framebuffer {
  private readonly file: number;
  private readonly start: number;
  private readonly lines: number[];
  private readonly line: Buffer;

  constructor(path: string) {
    this.file = openSync(path, 'r');
    const header = Buffer.alloc(100);
    readSync(this.file, header, 0, header.length, 0);
    const field = (index: number): number => header.readUInt32BE(index * 4);
    const [headerBytes, colourMapEntries] = [field(0), field(19)];
    this.start = headerBytes + colourMapEntries * 12;
    this.lines = Array.from({ length: field(5) / LINE_STEP }, (_, index) => index * LINE_STEP);
    this.line = Buffer.alloc(field(12));
  }

  /** Gives the line of pixels that shows the bar. If that is known, looking costs next to nothing. */
  async waitFor(bar: Bar, knownLine?: number): Promise<number> {
    const lines = knownLine === undefined ? this.lines : [knownLine];
    const deadline = performance.now() + TIMEOUT_MS;
    while (performance.now() < deadline) {
      const found = lines.find((y) => this.crosses(bar, y));
      if (found !== undefined) return found;
      await sleep(knownLine === undefined ? 5 : 2);
    }
    throw new Error('The window never showed its last line.');
  }

  shows(bar: Bar): boolean {
    return this.lines.some((y) => this.crosses(bar, y));
  }

  private crosses({ pixels }: Bar, y: number): boolean {
    const { line } = this;
    readSync(this.file, line, 0, line.length, this.start + y * line.length);
    const matches = (x: number): boolean =>
      line[x * 4] === pixels[0] && line[x * 4 + 1] === pixels[1] && line[x * 4 + 2] === pixels[2];
    // Every tenth pixel is enough to tell a bar from text.
    for (let x = 0, run = 0; x * 4 < line.length; x += 10) {
      run = matches(x) ? run + 10 : 0;
      if (run >= BAR_PIXELS) return true;
    }
    return false;
  }
}
