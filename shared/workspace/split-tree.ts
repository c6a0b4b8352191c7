import { z } from 'zod';
import { withoutPart } from './give-back';

export type Axis = 'row' | 'column';
export const SIDES = ['left', 'right', 'up', 'down'] as const;
export type Side = (typeof SIDES)[number];

/** A child of a split, and its share of it. The shares of a split add up to 1. */
export interface Part {
  node: SplitNode;
  share: number;
  /** Orders the separator before it among the tab's: a later one has a higher number. 0 if absent. */
  cut?: number;
}

/** A split has two or more parts, and none of them is a split along the same axis. */
export interface Split {
  kind: 'split';
  axis: Axis;
  parts: Part[];
}

export type SplitNode = { kind: 'pane'; pane: string } | Split;

export const splitNodeSchema: z.ZodType<SplitNode> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('pane'), pane: z.string() }),
    z.object({
      kind: z.literal('split'),
      axis: z.enum(['row', 'column']),
      parts: z
        .array(
          z.object({
            node: splitNodeSchema,
            share: z.number().positive(),
            cut: z.number().optional(),
          }),
        )
        .min(2),
    }),
  ]),
);

export function leaf(pane: string): SplitNode {
  return { kind: 'pane', pane };
}

export function axisOf(side: Side): Axis {
  return side === 'left' || side === 'right' ? 'row' : 'column';
}

/** In reading order. */
export function panesOf(node: SplitNode): string[] {
  return node.kind === 'pane' ? [node.pane] : node.parts.flatMap((part) => panesOf(part.node));
}

/** Joins parts into a node that keeps the rules of `SplitNode`. Null when there are none. */
export function join(axis: Axis, parts: Part[]): SplitNode | null {
  const total = parts.reduce((sum, part) => sum + part.share, 0);
  const flat = parts.flatMap((part) => {
    const { node, share, cut } = part;
    if (node.kind !== 'split' || node.axis !== axis) return [{ ...part, share: share / total }];
    return node.parts.map((inner, index) => ({
      ...inner,
      share: (inner.share * share) / total,
      ...(index === 0 && { cut }),
    }));
  });
  return flat.length > 1 ? { kind: 'split', axis, parts: flat } : (flat[0]?.node ?? null);
}

/** Puts what `replace` gives in each pane's place; null gives that place back to where it came from. */
export function mapPanes(
  node: SplitNode,
  replace: (pane: string) => SplitNode | null,
): SplitNode | null {
  if (node.kind === 'pane') return replace(node.pane);
  let { parts } = node;
  for (const [index, part] of [...node.parts.entries()].toReversed()) {
    const mapped = mapPanes(part.node, replace);
    parts = mapped
      ? parts.map((each, at) => (at === index ? { ...each, node: mapped } : each))
      : withoutPart(parts, index);
  }
  return join(node.axis, parts);
}

function cutsOf(node: SplitNode): number[] {
  if (node.kind === 'pane') return [0];
  return node.parts.flatMap((part) => [part.cut ?? 0, ...cutsOf(part.node)]);
}

/** The same tree, with all its separators later than `cut`. */
function laterThan(cut: number, root: SplitNode): SplitNode {
  const by = cut + 1 - Math.min(...cutsOf(root));
  const shift = (node: SplitNode): SplitNode =>
    node.kind === 'pane'
      ? node
      : {
          ...node,
          parts: node.parts.map((part) => ({
            ...part,
            node: shift(part.node),
            cut: (part.cut ?? 0) + by,
          })),
        };
  return shift(root);
}

/** `added` on that side of `old`, with a separator of that order between them. */
function pair(old: Part, side: Side, added: Part, cut: number): SplitNode {
  const later = { ...added, node: laterThan(cut, added.node) };
  const [first, second] = side === 'left' || side === 'up' ? [later, old] : [old, later];
  return join(axisOf(side), [first, { ...second, cut }]) ?? old.node;
}

/** All of `root` gives the room, so the new separator counts as the first that was made. */
export function insertAlong(root: Part, side: Side, added: Part): SplitNode {
  return pair(root, side, added, Math.min(...cutsOf(root.node)) - 1);
}

/** Gives half of `target`'s place to `added`. */
export function insertBeside(
  root: SplitNode,
  target: string,
  side: Side,
  added: SplitNode,
): SplitNode {
  const cut = Math.max(...cutsOf(root)) + 1;
  const halves = pair({ node: leaf(target), share: 1 }, side, { node: added, share: 1 }, cut);
  return mapPanes(root, (pane) => (pane === target ? halves : leaf(pane))) ?? root;
}

export function removePane(root: SplitNode, target: string): SplitNode | null {
  return mapPanes(root, (pane) => (pane === target ? null : leaf(pane)));
}
