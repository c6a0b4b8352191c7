import { createScanner } from 'jsonc-parser';

/** The parser and the schemas recurse, and would run out of stack on a file made to be deep. */
const MAX_DEPTH = 256;
const CLOSERS: Record<string, string> = { '[': ']', '{': '}' };

export const TOO_DEEP = `this is nested more than ${MAX_DEPTH} levels deep`;

/** The offset at which JSON with comments passes the limit, if it does. */
export function tooDeepAt(text: string): number | undefined {
  const scanner = createScanner(text, true);
  const awaited: string[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const first = text.charAt(offset);
    const closer = CLOSERS[first];
    if (first === awaited.at(-1)) awaited.pop();
    else if (closer && awaited.push(closer) > MAX_DEPTH) return offset;
  }
  return undefined;
}
