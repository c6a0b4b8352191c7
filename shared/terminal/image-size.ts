/** Finds how large an image will be drawn, without decoding it. */

export interface Pixels {
  width: number;
  height: number;
}

/** Nothing is drawn larger, so a short sequence can neither scroll for long nor fill the memory. */
export const MAX_IMAGE_SIDE = 4096;
/** A camera's photograph passes. A small file can claim far more than memory holds. */
const MAX_SOURCE_PIXELS = 50_000_000;

const SIXEL_BAND = 6;
const Sixel = { repeat: 0x21, home: 0x24, nextBand: 0x2d, blank: 0x3f, last: 0x7e } as const;
const DIGIT_ZERO = 0x30;

export function isDrawable({ width, height }: Pixels): boolean {
  return width >= 1 && height >= 1 && width <= MAX_IMAGE_SIDE && height <= MAX_IMAGE_SIDE;
}

/** The size that the picture declares, or else the size that it paints. */
export function sixelSize(data: string): Pixels {
  const [, across, down] = /^\s*"\d*;\d*;(\d+);(\d+)/.exec(data) ?? [];
  const declared = { width: Number(across), height: Number(down) };
  if (declared.width > 0 && declared.height > 0) return declared;

  const size = { width: 0, height: 0 };
  let x = 0;
  let top = 0;
  let repeat: number | undefined;
  for (let i = 0; i < data.length; i++) {
    const code = data.charCodeAt(i);
    if (repeat !== undefined && code >= DIGIT_ZERO && code <= DIGIT_ZERO + 9) {
      repeat = repeat * 10 + code - DIGIT_ZERO;
      continue;
    }
    if (code >= Sixel.blank && code <= Sixel.last) {
      x += repeat || 1;
      size.width = Math.max(size.width, x);
      size.height = top + SIXEL_BAND;
    }
    if (code === Sixel.home || code === Sixel.nextBand) x = 0;
    if (code === Sixel.nextBand) top += SIXEL_BAND;
    repeat = code === Sixel.repeat ? 0 : undefined;
  }
  return size;
}

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Reads the header of a PNG, GIF, JPEG or WebP file in place, from its base64. */
export function fileSize(base64: string): Pixels | undefined {
  const sextet = (at: number): number => Math.max(0, BASE64.indexOf(base64.charAt(at)));
  const byte = (offset: number): number => {
    const at = Math.floor((offset * 4) / 3);
    return (((sextet(at) << 6) | sextet(at + 1)) >> (4 - 2 * (offset % 3))) & 0xff;
  };
  const size = headerSize(byte);
  const pixels = size ? size.width * size.height : 0;
  return pixels > 0 && pixels <= MAX_SOURCE_PIXELS ? size : undefined;
}

function headerSize(byte: (offset: number) => number): Pixels | undefined {
  const has = (at: number, text: string): boolean =>
    text.split('').every((char, i) => byte(at + i) === char.charCodeAt(0));
  const big = (at: number): number => byte(at) * 0x100 + byte(at + 1);
  const little = (at: number): number => byte(at) + byte(at + 1) * 0x100;

  if (has(0, '\x89PNG')) {
    return { width: big(16) * 0x10000 + big(18), height: big(20) * 0x10000 + big(22) };
  }
  if (has(0, 'GIF8')) return { width: little(6), height: little(8) };
  if (has(8, 'WEBPVP8 ')) return { width: little(26) & 0x3fff, height: little(28) & 0x3fff };
  if (has(8, 'WEBPVP8X')) {
    const side = (at: number): number => little(at) + byte(at + 2) * 0x10000 + 1;
    return { width: side(24), height: side(27) };
  }
  if (has(8, 'WEBPVP8L')) {
    const bits = little(21) | (little(23) << 16);
    return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
  }
  if (!has(0, '\xff\xd8')) return undefined;
  // A JPEG is a chain of segments, and the one that starts a frame has the size.
  for (let at = 2; byte(at) === 0xff; at += 2 + big(at + 2)) {
    if ([0xc0, 0xc1, 0xc2].includes(byte(at + 1))) {
      return { width: big(at + 7), height: big(at + 5) };
    }
  }
  return undefined;
}

/** Applies iTerm2's `width`, `height` and `preserveAspectRatio`. */
export function fittedSize(
  source: Pixels,
  options: ReadonlyMap<string, string>,
  cell: Pixels,
  screen: Pixels,
): Pixels {
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const [, count, unit] = /^(\d{1,9})(px|%)?$/.exec(options.get(side) ?? '') ?? [];
    const step = unit === 'px' ? 1 : unit === '%' ? screen[side] / 100 : cell[side];
    return Number(count) * step || undefined;
  });
  const stretches = width && height && options.get('preserveAspectRatio') === '0';
  const shape = stretches ? { width, height } : source;
  const scale = Math.min(
    width || height ? Infinity : Math.min(1, screen.width / shape.width),
    Math.min(width ?? Infinity, MAX_IMAGE_SIDE) / shape.width,
    Math.min(height ?? Infinity, MAX_IMAGE_SIDE) / shape.height,
  );
  return {
    width: Math.max(1, Math.round(shape.width * scale)),
    height: Math.max(1, Math.round(shape.height * scale)),
  };
}
