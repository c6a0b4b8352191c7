import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTab, emptyLayout } from './layout';
import { addWindow, dissolveWindow, placeOnScreens } from './windows';

const laptop = { x: 0, y: 24, width: 1440, height: 876 };
const monitor = { x: 1440, y: 0, width: 2560, height: 1440 };
const rect = (x, y, width, height) => ({ x, y, width, height });

test.each([
  ['on a second screen', rect(2000, 100, 1200, 800), [laptop, monitor], rect(2000, 100, 1200, 800)],
  ['across two', rect(100, 100, 3000, 700), [laptop, monitor], rect(100, 100, 3000, 700)],
  ['partly off the side', rect(1000, 100, 800, 600), [laptop], rect(1000, 100, 800, 600)],
  ['on a screen that is gone', rect(2000, 100, 1200, 800), [laptop], rect(120, 62, 1200, 800)],
  ['too big for what is left', rect(1500, 0, 2400, 1400), [laptop], laptop],
  ['with its title bar out of reach', rect(50, -200, 800, 600), [laptop], rect(50, 24, 800, 600)],
])('a window %s', (_, bounds, screens, expected) => {
  expect(placeOnScreens(bounds, screens)).toEqual(expected);
});

test('a window that was placed once stays there', async () => {
  const place = fc.integer({ min: -4000, max: 4000 });
  const side = fc.integer({ min: 480, max: 3000 });
  const rects = fc.record({ x: place, y: place, width: side, height: side });
  await fc.assert(
    fc.property(rects, rects, (bounds, screen) => {
      const placed = placeOnScreens(bounds, [screen]);
      expect(placed.y).toBeGreaterThanOrEqual(screen.y);
      expect(placeOnScreens(placed, [screen])).toEqual(placed);
    }),
    { seed: 1 },
  );
});

test('a closed window gives its tabs to another, and the last one keeps them', () => {
  const two = addWindow(addTab(emptyLayout('w1'), 'w1', 't1', 'a'), 'w2', 't2', 'b');
  const one = dissolveWindow(two, 'w2');
  expect(one.windows).toMatchObject([
    { id: 'w1', activeTab: 't1', tabs: [{ id: 't1' }, { id: 't2' }] },
  ]);
  expect(dissolveWindow(one, 'w1')).toBe(one);
});
