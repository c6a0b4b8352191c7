import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { neighbour, placePanes } from './geometry';
import {
  activeTabOf,
  addTab,
  emptyLayout,
  focusedPaneOf,
  focusPane,
  layoutSchema,
  splitPane,
  windowOf,
  withoutPane,
} from './layout';
import { panesOf, SIDES } from './split-tree';

const AREA = { x: 0, y: 0, width: 1201, height: 777 };
const oneTab = () => addTab(emptyLayout('w'), 'w', 't', 'a');
const focused = (layout) => focusedPaneOf(windowOf(layout));

const step = fc.record({
  op: fc.constantFrom('split', 'split', 'split', 'tab', 'close', 'focus'),
  pick: fc.nat(),
  side: fc.constantFrom(...SIDES),
});

test('any sequence of operations tiles each tab exactly and loses no pane', async () => {
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      let layout = emptyLayout('w');
      let panes: string[] = [];
      steps.forEach(({ op, pick, side }, index) => {
        const target = panes[pick % panes.length];
        if (op === 'tab' || !target) layout = addTab(layout, 'w', `t${index}`, `p${index}`);
        else if (op === 'split') layout = splitPane(layout, target, side, `p${index}`);
        else layout = op === 'close' ? withoutPane(layout, target) : focusPane(layout, target);
        if (!target || op === 'tab' || op === 'split') panes.push(`p${index}`);
        else if (op === 'close') panes = panes.filter((pane) => pane !== target);
      });

      const { tabs } = windowOf(layoutSchema.parse(layout));
      expect(tabs.flatMap((tab) => panesOf(tab.root)).toSorted()).toEqual(panes.toSorted());
      expect(focused(layout) !== undefined).toBe(panes.length > 0);
      for (const tab of tabs) {
        expect(tab.recent.toSorted()).toEqual(panesOf(tab.root).toSorted());
        const rects = [...placePanes(tab.root, AREA).values()];
        const covered = rects.reduce((sum, rect) => sum + rect.width * rect.height, 0);
        expect(covered).toBe(AREA.width * AREA.height);
        for (const a of rects) {
          const overlaps = rects.filter(
            (b) =>
              a !== b &&
              Math.max(a.x, b.x) < Math.min(a.x + a.width, b.x + b.width) &&
              Math.max(a.y, b.y) < Math.min(a.y + a.height, b.y + b.height),
          );
          expect(overlaps).toEqual([]);
        }
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('focus by direction goes back to where it came from', () => {
  const layout = splitPane(splitPane(oneTab(), 'a', 'right', 'b'), 'b', 'down', 'c');
  const rightOfA = (from) => {
    const tab = activeTabOf(windowOf(focusPane(focusPane(layout, from), 'a')))!;
    return neighbour(tab.root, 'a', 'right', tab.recent);
  };
  expect([rightOfA('b'), rightOfA('c')]).toEqual(['b', 'c']);
  const tab = activeTabOf(windowOf(layout))!;
  expect(neighbour(tab.root, 'a', 'left', tab.recent)).toBeUndefined();
  expect(neighbour(tab.root, 'c', 'up', tab.recent)).toBe('b');
});

test('closing the focused pane focuses the one used before it', () => {
  const layout = splitPane(splitPane(oneTab(), 'a', 'right', 'b'), 'b', 'down', 'c');
  expect(focused(withoutPane(focusPane(focusPane(layout, 'a'), 'c'), 'c'))).toBe('a');
});
