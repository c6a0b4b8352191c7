import type { Pane } from '../workspace/pane';
import { FONT_SIZE, type Settings } from './schema';

/** The size of a pane's text in pixels, with its own zoom. */
export function textSizeOf(settings: Settings, pane: Pick<Pane, 'textZoom'> | undefined): number {
  const size = settings.font.size + (pane?.textZoom ?? 0);
  return Math.min(FONT_SIZE.max, Math.max(FONT_SIZE.min, size));
}
