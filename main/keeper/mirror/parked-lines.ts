import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  CELL_WORDS,
  type Core,
  type Line,
  type ScreenBuffer,
} from '../../../shared/terminal/xterm-internals';

/** Reading one line wakes this many, in well under a millisecond. */
const BLOCK_LINES = 250;
const NO_CELLS = new Uint32Array();

interface Block {
  lines: Line[];
  cols: number;
  packed: Uint8Array;
}

/**
 * Keeps lines of history compressed until they are read. A cell takes 12 bytes, so a full history
 * is some 18 MB. The lines themselves stay, so marks and links keep their places, and xterm gives
 * new cells to an empty line that it reuses.
 */
export class ParkedLines {
  private readonly blocks = new WeakMap<Line, Block>();
  private guarded: ScreenBuffer['lines'] | undefined;
  private peek: ScreenBuffer['lines']['get'] = () => undefined;

  constructor(private readonly core: Core) {}

  /** Parks one block, and gives false when too few lines are left to fill one. */
  parkSome(blockLines = BLOCK_LINES): boolean {
    const { lines: all, ybase } = this.core.buffers.normal;
    const { cols } = this.core;
    this.guard(all);
    const lines: Line[] = [];
    for (let row = 0; row < ybase && lines.length < blockLines; row++) {
      const line = this.peek(row);
      if (line?.length === cols) lines.push(line);
    }
    if (lines.length < blockLines) return false;
    const block = { lines, cols, packed: pack(lines, cols) };
    for (const line of lines) {
      Object.assign(line, { _data: NO_CELLS, length: 0, _cache: '', _cacheValid: false });
      this.blocks.set(line, block);
    }
    return true;
  }

  /** Every reader of a line, xterm included, gets it from this list. A full reset makes a new one. */
  private guard(all: ScreenBuffer['lines']): void {
    if (all === this.guarded) return;
    this.guarded = all;
    const peek = (this.peek = all.get.bind(all));
    all.get = (row): Line | undefined => {
      const line = peek(row);
      if (line?._data === NO_CELLS) this.wake(line);
      return line;
    };
  }

  private wake(wanted: Line): void {
    const block = this.blocks.get(wanted);
    if (!block) return;
    for (const [line, cells] of unpack(block)) {
      // It may have been reused since, and even parked again.
      if (this.blocks.get(line) !== block) continue;
      this.blocks.delete(line);
      if (line._data === NO_CELLS) Object.assign(line, { _data: cells, length: block.cols });
    }
  }
}

/**
 * For each line: how many cells it has, less the repeats of its last one, then the contents
 * of those, then their foregrounds, then their backgrounds. Like words pack best.
 */
function pack(lines: Line[], cols: number): Uint8Array {
  const words = new Uint32Array(lines.length * (cols * CELL_WORDS + 1));
  let length = 0;
  for (const { _data: cells } of lines) {
    let end = cols * CELL_WORDS;
    while (end > CELL_WORDS && cells[end - 1] === cells[end - 1 - CELL_WORDS]) end--;
    const count = Math.ceil(end / CELL_WORDS);
    words[length++] = count;
    for (let word = 0; word < CELL_WORDS; word++) {
      for (let cell = 0; cell < count; cell++)
        words[length++] = cells[cell * CELL_WORDS + word] ?? 0;
    }
  }
  const packed = deflateRawSync(words.subarray(0, length), { level: constants.Z_BEST_SPEED });
  // zlib's result is a slice of a larger buffer, all of which it would keep alive.
  return new Uint8Array(packed);
}

function* unpack({ lines, cols, packed }: Block): Generator<[Line, Uint32Array]> {
  const words = new Uint32Array(new Uint8Array(inflateRawSync(packed)).buffer);
  let at = 0;
  for (const line of lines) {
    const cells = new Uint32Array(cols * CELL_WORDS);
    const count = words[at++] ?? 0;
    for (let word = 0; word < CELL_WORDS; word++, at += count) {
      for (let cell = 0; cell < cols; cell++) {
        cells[cell * CELL_WORDS + word] = words[at + Math.min(cell, count - 1)] ?? 0;
      }
    }
    yield [line, cells];
  }
}
