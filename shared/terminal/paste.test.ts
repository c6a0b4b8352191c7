import { expect, test } from 'vitest';
import { harmless } from './paste';

test('only tabs and line ends stay control characters', () => {
  expect(harmless('\0\x1b[201~\x9b201~\x7f\t\r\n👨‍👩')).toBe('␀␛[201~\ufffd201~\ufffd\t\r\n👨‍👩');
});
