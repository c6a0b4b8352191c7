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

/** The same bytes on every call: a block of about 1 MB, repeated. */
export function generate(workload: Workload, megabytes: number): Buffer {
  const random = seeded();
  const pieces: Buffer[] = [];
  for (let size = 0; size < BLOCK_BYTES;) {
    const piece = Buffer.from(workload.piece(random));
    pieces.push(piece);
    size += piece.length;
  }
  const block = Buffer.concat(pieces);
  return Buffer.concat(times(megabytes, () => block));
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
