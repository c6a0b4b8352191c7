import { expect, test } from 'vitest';
import { visible } from './visible';

test('what draws as nothing or as a space is spelled out, and ordinary text is not', () => {
  expect(visible('a\u00a0b\u3164\u2028\u2066\u{e0101}c\ufe0f')).toBe(
    String.raw`a\u{a0}b\u{3164}\u{2028}\u{2066}\u{e0101}c\u{fe0f}`,
  );
  expect(visible('é 日本\t⚠️\n')).toBe('é 日本\t⚠️\n');
});
