import { axisOf, type Side, type SplitNode } from './split-tree';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where each pane lies. Edges are whole numbers, so the panes tile the area exactly. */
export function placePanes(node: SplitNode, area: Rect): Map<string, Rect> {
  if (node.kind === 'pane') return new Map([[node.pane, area]]);
  const length = node.axis === 'row' ? area.width : area.height;
  const placed = new Map<string, Rect>();
  let share = 0;
  let start = 0;
  node.parts.forEach((part, index) => {
    share += part.share;
    const end = index === node.parts.length - 1 ? length : Math.round(share * length);
    const rect =
      node.axis === 'row'
        ? { ...area, x: area.x + start, width: end - start }
        : { ...area, y: area.y + start, height: end - start };
    for (const [pane, place] of placePanes(part.node, rect)) placed.set(pane, place);
    start = end;
  });
  return placed;
}

/** Who touches whom does not depend on the window's size, given room enough. */
const ANY_AREA: Rect = { x: 0, y: 0, width: 1_000_000, height: 1_000_000 };

/** The pane across `from`'s edge. Of several, the earliest in `recent`: where the user came from. */
export function neighbour(
  root: SplitNode,
  from: string,
  side: Side,
  recent: readonly string[],
): string | undefined {
  const places = placePanes(root, ANY_AREA);
  const here = places.get(from);
  if (!here) return undefined;
  return recent.find((pane) => {
    const there = places.get(pane);
    return there !== undefined && pane !== from && touches(here, there, side);
  });
}

function touches(here: Rect, there: Rect, side: Side): boolean {
  const [first, second] = side === 'right' || side === 'down' ? [here, there] : [there, here];
  return axisOf(side) === 'row'
    ? first.x + first.width === second.x &&
        first.y < second.y + second.height &&
        second.y < first.y + first.height
    : first.y + first.height === second.y &&
        first.x < second.x + second.width &&
        second.x < first.x + first.width;
}
