import type { Rect } from './geometry';
import type { Layout, Tab } from './layout';
import { shortfall } from './resize';

/**
 * Whether a tab has its panes further under the minimum size than it had in `before`. One that a
 * small window has squeezed can still be rearranged.
 */
export function isMoreCramped(before: Layout, tab: Tab, area: Rect): boolean {
  const old = before.windows.flatMap((window) => window.tabs).find(({ id }) => id === tab.id);
  return old !== undefined && shortfall(tab.root, area) > shortfall(old.root, area);
}
