export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** A file's text, with what it takes to write it back the same way. */
export interface Decoded {
  text: string;
  encoding: Encoding;
  bom: boolean;
}

function encodingOf(bytes: Buffer): Encoding {
  const [first, second] = bytes;
  // With no mark, UTF-16 shows by the zero half of its first character, which is ASCII in JSON.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return Buffer.from(bytes.toString()).equals(bytes) ? 'utf-8' : 'windows-1252';
}

export function decode(bytes: Buffer): Decoded {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  return { text: text.replace(/^\uFEFF+/, ''), encoding, bom: text.startsWith('\uFEFF') };
}

export function encode(
  text: string,
  encoding: Exclude<Encoding, 'windows-1252'>,
  bom: boolean,
): Buffer {
  const bytes = Buffer.from(
    bom ? `\uFEFF${text}` : text,
    encoding === 'utf-8' ? 'utf8' : 'utf16le',
  );
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
