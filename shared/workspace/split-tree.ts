import { z } from 'zod';

export type Axis = 'row' | 'column';
export const SIDES = ['left', 'right', 'up', 'down'] as const;
export type Side = (typeof SIDES)[number];

/** A child of a split, and its share of it. The shares of a split add up to 1. */
export interface Part {
  node: SplitNode;
  share: number;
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
      parts: z.array(z.object({ node: splitNodeSchema, share: z.number().positive() })).min(2),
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
  const flat = parts.flatMap(({ node, share }) =>
    node.kind === 'split' && node.axis === axis
      ? node.parts.map((inner) => ({ node: inner.node, share: (inner.share * share) / total }))
      : [{ node, share: share / total }],
  );
  return flat.length > 1 ? { kind: 'split', axis, parts: flat } : (flat[0]?.node ?? null);
}

/** Puts what `replace` gives in each pane's place; null gives that place to its siblings. */
export function mapPanes(
  node: SplitNode,
  replace: (pane: string) => SplitNode | null,
): SplitNode | null {
  if (node.kind === 'pane') return replace(node.pane);
  const parts = node.parts.flatMap(({ node: child, share }) => {
    const mapped = mapPanes(child, replace);
    return mapped ? [{ node: mapped, share }] : [];
  });
  return join(node.axis, parts);
}

/** Gives half of `target`'s place to `added`. */
export function insertBeside(
  root: SplitNode,
  target: string,
  side: Side,
  added: SplitNode,
): SplitNode {
  const pair = side === 'left' || side === 'up' ? [added, leaf(target)] : [leaf(target), added];
  const halves = join(
    axisOf(side),
    pair.map((node) => ({ node, share: 1 })),
  );
  return mapPanes(root, (pane) => (pane === target ? halves : leaf(pane))) ?? root;
}

export function removePane(root: SplitNode, target: string): SplitNode | null {
  return mapPanes(root, (pane) => (pane === target ? null : leaf(pane)));
}
