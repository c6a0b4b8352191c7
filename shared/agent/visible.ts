/**
 * Control characters, those that are drawn as nothing or as a plain space, and those that reorder
 * text. The selector that gives an emoji its colour hides nothing.
 */
const UNSEEN = /(?![ \n\t]|(?<=\p{Extended_Pictographic})\ufe0f)[\p{Cc}\p{Cf}\p{Z}\p{DI}\u2800]/gu;

/** Spells out what would not show, for text that the user is asked to approve. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}
