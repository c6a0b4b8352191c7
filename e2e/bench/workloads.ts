import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCROLLBACK } from './peers/peer';

/** A whole number from 0 up to, but not including, `bound`. */
type Random = (bound: number) => number;

export interface Workload {
  name: string;
  piece(random: Random): string;
}

const CSI = '\x1b[';
const MIXED_SCRIPTS = Array.from('漢字かな한글éñßЖλ→│😀 ');
const BLOCK_BYTES = 1_000_000;

export const WORKLOADS: Workload[] = [
  { name: 'ASCII log', piece: (random) => `${asciiLine(random)}\r\n` },
  {
    name: 'Colour',
    piece: (random) =>
      `${times(10, () => `${CSI}38;5;${random(256)}mword${random(999)}`).join(' ')}${CSI}0m\r\n`,
  },
  {
    name: 'Unicode',
    piece: (random) =>
      `${times(45, () => MIXED_SCRIPTS[random(MIXED_SCRIPTS.length)]).join('')}\r\n`,
  },
  {
    name: 'Redraw',
    piece: (random) =>
      `${times(24, (row) => `${CSI}${row + 1};1H${CSI}2K${CSI}3${random(8)}m${asciiLine(random)}`).join('')}${CSI}0m`,
  },
];

/** As a compiler prints it, with bare line feeds for the tty to translate. */
const BUILD_LOG: Workload = {
  name: 'Build log',
  piece: (random) => {
    const file = `src/module${random(90)}/part${random(900)}.c`;
    return random(8) > 0
      ? `[${random(100)}%] ${CSI}32mcc -O2 -Wall -Iinclude -c ${file} -o build/${file}.o${CSI}0m\n`
      : `${CSI}01m${CSI}K${file}:${random(999)}:${CSI}m${CSI}K ${CSI}01;35m${CSI}Kwarning:${CSI}m${CSI}K unused variable ‘v${random(99)}’\n\t|  ^~~\n`;
  },
};

export const HISTORY_END = 'end-of-history';

export interface Block {
  name: string;
  file: string;
  bytes: number;
}

/** What the shells print. Every run has the same bytes. */
export interface Files {
  /** About 1 MB of each workload. */
  blocks: Block[];
  build: Block;
  /** The block of the ASCII log. */
  log: string;
  /** As many of its lines as a terminal keeps, and then HISTORY_END. */
  history: string;
}

export function writeFiles(folder: string): Files {
  const fileOf = (index: number): string => join(folder, `workload-${index}`);
  const write = (workload: Workload, index: number): Block => {
    const block = blockOf(workload);
    writeFileSync(fileOf(index), block);
    return { name: workload.name, file: fileOf(index), bytes: block.length };
  };
  const history = join(folder, 'history');
  const random = seeded();
  writeFileSync(
    history,
    [...times(SCROLLBACK, () => asciiLine(random)), HISTORY_END, ''].join('\n'),
  );
  return {
    blocks: WORKLOADS.map(write),
    build: write(BUILD_LOG, WORKLOADS.length),
    log: fileOf(0),
    history,
  };
}

function blockOf(workload: Workload): Buffer {
  const random = seeded();
  const pieces: Buffer[] = [];
  for (let size = 0; size < BLOCK_BYTES;) {
    const piece = Buffer.from(workload.piece(random));
    pieces.push(piece);
    size += piece.length;
  }
  return Buffer.concat(pieces);
}

function asciiLine(random: Random): string {
  return String.fromCharCode(...times(20 + random(90), () => 32 + random(95)));
}

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Park and Miller's minimal standard generator. */
function seeded(): Random {
  let state = 1;
  return (bound) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % bound;
  };
}
