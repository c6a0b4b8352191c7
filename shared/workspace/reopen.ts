import { z } from 'zod';
import {
  changeTab,
  changeWindow,
  focusPane,
  locatePane,
  tabSchema,
  windowOf,
  type Layout,
  type Tab,
} from './layout';
import { insertBeside, leaf, mapPanes, panesOf, type SplitNode } from './split-tree';

/** Panes that closed together, with their tab and its place as they were just before. */
export const closingSchema = z.object({
  panes: z.array(z.string()).min(1),
  tab: tabSchema,
  window: z.string(),
  index: z.int(),
});
export type Closing = z.infer<typeof closingSchema>;

/** The panes are of one tab. */
export function closingOf(layout: Layout, panes: string[]): Closing {
  const place = locatePane(layout, panes[0] ?? '');
  if (!place) throw new Error(`pane ${panes[0]} is not in the layout`);
  const { window, tab } = place;
  return { panes, tab, window: window.id, index: window.tabs.indexOf(tab) };
}

/** Adds a tab, by default at the end, and goes to it. */
export function withTab(layout: Layout, window: string, tab: Tab, index = Infinity): Layout {
  const added = changeWindow(layout, window, (each) => ({
    ...each,
    tabs: each.tabs.toSpliced(index, 0, tab),
  }));
  return focusPane(added, tab.recent[0] ?? '');
}

/** Puts closed panes back as near to where they were as can be. `here` stands in for a lost window. */
export function reopened(layout: Layout, closing: Closing, here: string): Layout {
  const { panes, tab: old } = closing;
  const recent = old.recent.filter((pane) => panes.includes(pane));
  const root = only(old.root, (pane) => panes.includes(pane));
  const now = layout.windows.flatMap(({ tabs }) => tabs).find(({ id }) => id === old.id);
  if (!root) return layout;
  if (!now) {
    const window = layout.windows.find(({ id }) => id === closing.window);
    const tab = { id: old.id, name: old.name, color: old.color, root, recent };
    return withTab(layout, (window ?? windowOf(layout, here)).id, tab, window && closing.index);
  }
  const rest = only(old.root, (pane) => !panes.includes(pane));
  const isAsLeft = rest !== null && shapeOf(rest) === shapeOf(now.root);
  const joined = changeTab(layout, now.id, () => ({
    ...now,
    zoomed: undefined,
    root: isAsLeft
      ? old.root
      : insertBeside(now.root, panesOf(now.root).at(-1) ?? '', 'right', root),
    recent: [...recent, ...now.recent],
  }));
  return focusPane(joined, recent[0] ?? '');
}

function only(root: SplitNode, keep: (pane: string) => boolean): SplitNode | null {
  return mapPanes(root, (pane) => (keep(pane) ? leaf(pane) : null));
}

/** The arrangement, whatever the sizes. */
function shapeOf(node: SplitNode): string {
  if (node.kind === 'pane') return node.pane;
  return `${node.axis}(${node.parts.map((part) => shapeOf(part.node)).join()})`;
}
