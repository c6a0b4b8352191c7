import { UserError } from '../../shared/errors';
import { ANY_AREA, type Rect } from '../../shared/workspace/geometry';
import { locatePane, type Layout } from '../../shared/workspace/layout';
import { isMoreCramped } from '../../shared/workspace/room';
import type { App } from '../app';

/** What a window of the default size has. */
const DEFAULT_AREA: Rect = { x: 0, y: 0, width: 1200, height: 746 };

/** The room that each window has for panes, as its page last said. */
export class PaneAreas {
  private readonly areas = new Map<string, Rect>();

  constructor(private readonly app: Pick<App, 'workspace' | 'windows'>) {}

  set(window: string, area: Rect): void {
    this.areas.set(window, area);
  }

  of(window: string): Rect {
    return this.areas.get(window) ?? DEFAULT_AREA;
  }

  /**
   * Whether `next` leaves room in the tab that holds `pane`. With `'shown'`, a tab that is in no
   * one's sight is held only to what no screen could show, so that scripts can build it.
   */
  hasRoom(next: Layout, pane: string, when: 'always' | 'shown' = 'always'): boolean {
    const place = locatePane(next, pane);
    if (!place) return true;
    const isHeld = when === 'always' || this.app.windows.shows(pane);
    const area = (isHeld && this.areas.get(place.window.id)) || ANY_AREA;
    return !isMoreCramped(this.app.workspace.layout, place.tab, area);
  }

  requireRoom(next: Layout, pane: string, when?: 'always' | 'shown'): Layout {
    if (this.hasRoom(next, pane, when)) return next;
    throw new UserError('no room: a pane would be too small; enlarge the window or use a new tab');
  }
}
