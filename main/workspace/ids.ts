import { randomInt } from 'node:crypto';

/** No vowels, so that an id is never a word that someone would name a pane. */
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const SYMBOLS = `${LETTERS}23456789`;

/** Short enough to type, and random so that it never means an older pane's files. */
export function newId(): string {
  const pick = (from: string): string => from.charAt(randomInt(from.length));
  return pick(LETTERS) + Array.from({ length: 6 }, () => pick(SYMBOLS)).join('');
}
