import { partRects, placePanes, type Rect } from './geometry';
import { axisOf, panesOf, type Axis, type Side, type Split, type SplitNode } from './split-tree';

/** A header and about ten columns by two rows, at the default font size. */
const MIN_PANE = { width: 100, height: 66 } as const;

/** The bar after part `index` of the split that `path` leads to from the root. */
export interface SeparatorId {
  path: number[];
  index: number;
}

export interface Separator extends SeparatorId {
  axis: Axis;
  /** The whole split. */
  rect: Rect;
  /** Along the axis, like `min` and `max`, which are as far as it can go. */
  position: number;
  min: number;
  max: number;
  /** The panes of the parts on either side. */
  before: string[];
  after: string[];
}

const lengthOf = (size: Pick<Rect, 'width' | 'height'>, axis: Axis): number =>
  axis === 'row' ? size.width : size.height;
const startOf = (rect: Rect, axis: Axis): number => (axis === 'row' ? rect.x : rect.y);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The most panes that a line along `axis` crosses. */
export function span(node: SplitNode, axis: Axis): number {
  if (node.kind === 'pane') return 1;
  const spans = node.parts.map((part) => span(part.node, axis));
  return node.axis === axis ? sum(spans) : Math.max(...spans);
}

const leastLength = (node: SplitNode, axis: Axis): number =>
  span(node, axis) * lengthOf(MIN_PANE, axis);

/** By how many pixels, in all, the panes are under the minimum. */
export function shortfall(root: SplitNode, area: Rect): number {
  return sum(
    [...placePanes(root, area).values()].map(
      ({ width, height }) =>
        Math.max(0, MIN_PANE.width - width) + Math.max(0, MIN_PANE.height - height),
    ),
  );
}

/** The outermost first. */
export function separatorsOf(node: SplitNode, rect: Rect, path: number[] = []): Separator[] {
  if (node.kind === 'pane') return [];
  const { axis } = node;
  const parts = partRects(node, rect);
  const own = parts.flatMap((first, index) => {
    const second = parts[index + 1];
    if (!second) return [];
    const position = startOf(second.rect, axis);
    const end = position + lengthOf(second.rect, axis);
    // A pane that a small window has already squeezed may grow, but not shrink.
    const min = Math.min(position, startOf(first.rect, axis) + leastLength(first.node, axis));
    const max = Math.max(position, end - leastLength(second.node, axis));
    const [before, after] = [panesOf(first.node), panesOf(second.node)];
    return [{ path, index, axis, rect, position, min, max, before, after }];
  });
  return [
    ...own,
    ...parts.flatMap((part, index) => separatorsOf(part.node, part.rect, [...path, index])),
  ];
}

export function changeSplit(
  node: SplitNode,
  [step, ...rest]: number[],
  change: (split: Split) => SplitNode,
): SplitNode {
  if (node.kind === 'pane') return node;
  if (step === undefined) return change(node);
  const parts = node.parts.map((part, index) =>
    index === step ? { ...part, node: changeSplit(part.node, rest, change) } : part,
  );
  return { ...node, parts };
}

/** Lifts the panes that fall under the minimum in `length`, at the cost of those that have room. */
function fit(node: SplitNode, axis: Axis, length: number): SplitNode {
  if (node.kind === 'pane' || length < leastLength(node, axis)) return node;
  if (node.axis !== axis) {
    const parts = node.parts.map((part) => ({ ...part, node: fit(part.node, axis, length) }));
    return { ...node, parts };
  }
  const spare = (part: Split['parts'][number]): number =>
    Math.max(0, part.share * length - leastLength(part.node, axis));
  const kept = (length - leastLength(node, axis)) / (sum(node.parts.map(spare)) || 1);
  const parts = node.parts.map((part) => {
    const size = leastLength(part.node, axis) + spare(part) * kept;
    return { ...part, node: fit(part.node, axis, Math.floor(size + 1e-6)), share: size / length };
  });
  return { ...node, parts };
}

/** The same tree with no pane under the minimum size. Null if the area cannot hold it. */
export function fitInto(root: SplitNode, area: Rect): SplitNode | null {
  const fits = (axis: Axis): boolean => leastLength(root, axis) <= lengthOf(area, axis);
  return fits('row') && fits('column') ? asShown(root, area) : null;
}

/** The tree as that area shows it. It is not stored so, and a larger window has the old sizes back. */
export function asShown(root: SplitNode, area: Rect): SplitNode {
  return shortfall(root, area) === 0
    ? root
    : fit(fit(root, 'row', area.width), 'column', area.height);
}

/** The smallest area that holds every pane at the minimum size. */
export function leastArea(root: SplitNode): Pick<Rect, 'width' | 'height'> {
  return { width: leastLength(root, 'row'), height: leastLength(root, 'column') };
}

/** Moves a separator as near to `position` as the minimum size allows. */
export function moveSeparator(
  root: SplitNode,
  area: Rect,
  { path, index }: SeparatorId,
  position: number,
): SplitNode {
  const bar = separatorsOf(root, area).find(
    (each) => each.index === index && each.path.join() === path.join(),
  );
  if (!bar) return root;
  const by = Math.round(Math.min(bar.max, Math.max(bar.min, position))) - bar.position;
  if (by === 0) return root;
  const { axis, rect } = bar;
  return changeSplit(root, path, (split) => {
    const parts = partRects(split, rect).map((part, at) => {
      const change = at === index ? by : at === index + 1 ? -by : 0;
      const size = lengthOf(part.rect, axis) + change;
      return {
        ...split.parts[at],
        node: change < 0 ? fit(part.node, axis, size) : part.node,
        // A share must be positive, even where a small window rounds it to no pixels.
        share: Math.max(size, 1e-3) / lengthOf(rect, axis),
      };
    });
    return { ...split, parts };
  });
}

/** Moves the pane's right or lower edge towards `side`; at the tab's edge, its other one. */
export function resizePane(
  root: SplitNode,
  area: Rect,
  pane: string,
  side: Side,
  pixels: number,
): SplitNode {
  const bars = separatorsOf(root, area).filter((bar) => bar.axis === axisOf(side));
  const depth = bars.findLast((bar) => [...bar.before, ...bar.after].includes(pane))?.path.length;
  const nearest = bars.filter((bar) => bar.path.length === depth);
  const bar =
    nearest.find((each) => each.before.includes(pane)) ??
    nearest.find((each) => each.after.includes(pane));
  const by = side === 'left' || side === 'up' ? -pixels : pixels;
  return bar ? moveSeparator(root, area, bar, bar.position + by) : root;
}

/** Gives each column, and each row, the same room. */
export function equalize(node: SplitNode): SplitNode {
  if (node.kind === 'pane') return node;
  const total = span(node, node.axis);
  const parts = node.parts.map((part) => ({
    node: equalize(part.node),
    share: span(part.node, node.axis) / total,
  }));
  return { ...node, parts };
}
