import { z } from 'zod';
import { insertBeside, leaf, removePane, splitNodeSchema, type Side } from './split-tree';

export const TAB_COLORS = ['red', 'orange', 'yellow', 'green', 'cyan', 'blue', 'purple'] as const;

export const tabSchema = z.object({
  id: z.string(),
  /** Without one, it is called after its focused pane. */
  name: z.string().optional(),
  color: z.enum(TAB_COLORS).optional(),
  /** The focused pane fills the tab. */
  zoomed: z.boolean().optional(),
  /** Typing goes to every shell of the tab. */
  broadcast: z.boolean().optional(),
  root: splitNodeSchema,
  /** Every pane of the tab, the focused one first and then by last use. */
  recent: z.array(z.string()).min(1),
});
export type Tab = z.infer<typeof tabSchema>;

const windowSchema = z.object({
  id: z.string(),
  tabs: z.array(tabSchema),
  activeTab: z.string().nullable(),
  /** Where it was on the desktop when it was last not maximized. */
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().optional(),
});
export type WindowLayout = z.infer<typeof windowSchema>;

/** The windows, by last use. There is always one, and only a lone window can be empty. */
export const layoutSchema = z.object({ windows: z.array(windowSchema).min(1) });
export type Layout = z.infer<typeof layoutSchema>;

export function emptyLayout(window: string): Layout {
  return { windows: [{ id: window, tabs: [], activeTab: null }] };
}

/** That window, or the one last used. */
export function windowOf(layout: Layout, id?: string): WindowLayout {
  const window = layout.windows.find((each) => each.id === id) ?? layout.windows[0];
  if (!window) throw new Error('the layout has no window');
  return window;
}

export function activeTabOf(window: WindowLayout): Tab | undefined {
  return window.tabs.find((tab) => tab.id === window.activeTab);
}

export function focusedPaneOf(window: WindowLayout): string | undefined {
  return activeTabOf(window)?.recent[0];
}

type PanePlace = Readonly<{ window: WindowLayout; tab: Tab }>;

/** A layout never changes, and each of its panes asks for its place many times. */
const placesIn = new WeakMap<Layout, Map<string, PanePlace>>();

export function locatePane(layout: Layout, pane: string): PanePlace | undefined {
  let places = placesIn.get(layout);
  if (!places) {
    places = new Map();
    for (const window of layout.windows) {
      for (const tab of window.tabs) for (const id of tab.recent) places.set(id, { window, tab });
    }
    placesIn.set(layout, places);
  }
  return places.get(pane);
}

export function changeWindow(
  layout: Layout,
  id: string,
  change: (window: WindowLayout) => WindowLayout,
): Layout {
  return { windows: layout.windows.map((window) => (window.id === id ? change(window) : window)) };
}

export function changeTab(layout: Layout, id: string, change: (tab: Tab) => Tab): Layout {
  return {
    windows: layout.windows.map((window) => ({
      ...window,
      tabs: window.tabs.map((tab) => (tab.id === id ? change(tab) : tab)),
    })),
  };
}

export function raiseWindow(layout: Layout, id: string): Layout {
  const window = windowOf(layout, id);
  return { windows: [window, ...layout.windows.filter((each) => each !== window)] };
}

function selectTab(layout: Layout, window: string, tab: string): Layout {
  return changeWindow(layout, window, (each) => ({ ...each, activeTab: tab }));
}

export function unzoomed({ zoomed: _, ...tab }: Tab): Tab {
  return tab;
}

/** A zoom ends when the focus goes to another pane of its tab. */
export function focusPane(layout: Layout, pane: string): Layout {
  const place = locatePane(layout, pane);
  if (!place) return layout;
  const focused = changeTab(layout, place.tab.id, (tab) => ({
    ...(tab.recent[0] === pane ? tab : unzoomed(tab)),
    recent: [pane, ...tab.recent.filter((each) => each !== pane)],
  }));
  return raiseWindow(selectTab(focused, place.window.id, place.tab.id), place.window.id);
}

export function addTab(layout: Layout, window: string, tab: string, pane: string): Layout {
  const added = changeWindow(layout, window, (each) => ({
    ...each,
    tabs: [...each.tabs, { id: tab, root: leaf(pane), recent: [pane] }],
  }));
  return focusPane(added, pane);
}

export function splitPane(layout: Layout, target: string, side: Side, pane: string): Layout {
  const place = locatePane(layout, target);
  if (!place) throw new Error(`pane ${target} is not in the layout`);
  const split = changeTab(layout, place.tab.id, (tab) => ({
    ...tab,
    root: insertBeside(tab.root, target, side, leaf(pane)),
    recent: [...tab.recent, pane],
  }));
  return focusPane(split, pane);
}

/** The next tab along takes over from an active one. An emptied window goes, unless it is alone. */
export function removeTab(layout: Layout, id: string): Layout {
  const windows = layout.windows.map((window) => {
    const index = window.tabs.findIndex((tab) => tab.id === id);
    if (index < 0) return window;
    const tabs = window.tabs.filter((tab) => tab.id !== id);
    const heir = (tabs[index] ?? tabs.at(-1))?.id ?? null;
    return { ...window, tabs, activeTab: window.activeTab === id ? heir : window.activeTab };
  });
  const occupied = windows.filter((window) => window.tabs.length > 0);
  return { windows: occupied.length > 0 ? occupied : windows.slice(0, 1) };
}

export function withoutPane(layout: Layout, pane: string): Layout {
  const tab = locatePane(layout, pane)?.tab;
  if (!tab) return layout;
  const root = removePane(tab.root, pane);
  if (!root) return removeTab(layout, tab.id);
  const recent = tab.recent.filter((each) => each !== pane);
  const endsZoom = tab.recent[0] === pane || root.kind === 'pane';
  return changeTab(layout, tab.id, () => ({ ...(endsZoom ? unzoomed(tab) : tab), root, recent }));
}
