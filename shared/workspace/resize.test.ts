import { expect, test } from 'vitest';
import { fitInto, shortfall } from './resize';
import { join, leaf } from './split-tree';

test('a tree from a file is lifted to the minimum size, or refused', () => {
  const root = join(
    'row',
    [1000, 1, 1].map((share, index) => ({ node: leaf(`p${index}`), share })),
  );
  const area = { x: 0, y: 0, width: 800, height: 600 };
  expect(shortfall(root, area)).toBeGreaterThan(0);
  expect(shortfall(fitInto(root, area), area)).toBe(0);
  expect(fitInto(root, { ...area, width: 299 })).toBeNull();
});
