import { expect, test } from 'vitest';
import { satisfies } from './dependencies.mjs';

const wanted = {
  '': { version: '0.1.0' },
  'node_modules/a': { version: '1.0.0' },
  'node_modules/a-darwin': { version: '1.0.0', optional: true },
};
const a = { 'node_modules/a': { version: '1.0.0' } };

test("an install without another platform's binary is current", () => {
  expect(satisfies(a, wanted)).toBe(true);
});

test('a missing package or another version makes an install stale', () => {
  expect(satisfies({}, wanted)).toBe(false);
  expect(satisfies({ 'node_modules/a': { version: '1.0.1' } }, wanted)).toBe(false);
  expect(satisfies({ ...a, 'node_modules/a-darwin': { version: '0.9.0' } }, wanted)).toBe(false);
});
