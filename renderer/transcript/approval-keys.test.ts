import { expect, test } from 'vitest';
import { decisionFor } from './approval-keys';

const mod = { ctrlKey: true, shiftKey: true };

test.each([
  ['linux', { ...mod, key: 'Y', code: 'KeyY' }, 'allow'],
  ['linux', { ...mod, key: 'N', code: 'KeyN' }, 'deny'],
  ['darwin', { metaKey: true, key: 'y', code: 'KeyY' }, 'allow'],
  ['linux', { ...mod, key: 'Н', code: 'KeyY' }, 'allow'],
  ['linux', { ...mod, key: 'Z', code: 'KeyY' }, undefined],
  ['linux', { shiftKey: true, key: 'Y', code: 'KeyY' }, undefined],
  ['linux', { ctrlKey: true, key: 'y', code: 'KeyY' }, undefined],
  ['linux', { ...mod, key: 'Y', code: 'KeyY', repeat: true }, undefined],
])('on %s, %o answers %s', (platform, press, decision) => {
  expect(decisionFor(press, platform)).toBe(decision);
});
