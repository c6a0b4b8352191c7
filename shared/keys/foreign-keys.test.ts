import { expect, test } from 'vitest';
import { checkKey } from './check';
import { strokesOf } from './press';

test('a prefix may not be a key that typing needs, but for the backquote', () => {
  expect(checkKey('a')).toMatch(/typing needs/);
  expect([checkKey('`'), checkKey('C-a')]).toEqual([null, null]);
});

test('Mod with a symbol works on a German layout, and leaves Ctrl+_ alone', () => {
  const mod = { ctrlKey: true, shiftKey: true, altKey: false, metaKey: false, altGraph: false };
  expect(strokesOf({ ...mod, key: ';', code: 'Comma' })).toContain('ctrl+shift+,');
  expect(strokesOf({ ...mod, key: '*', code: 'BracketRight' })).toContain('ctrl+shift+]');
  expect(strokesOf({ ...mod, key: '_', code: 'Slash' })).not.toContain('ctrl+shift+/');
});
