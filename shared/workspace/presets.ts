import { join, leaf, type Axis, type SplitNode } from './split-tree';

export const PRESETS = ['evenColumns', 'evenRows', 'mainAndStack', 'grid'] as const;
export type Preset = (typeof PRESETS)[number];

/** Enough for 80 columns in a window of the default size. */
const MAIN_SHARE = 0.6;

function even(axis: Axis, nodes: SplitNode[]): SplitNode {
  const joined = join(
    axis,
    nodes.map((node) => ({ node, share: 1 })),
  );
  if (!joined) throw new Error('a preset needs a pane');
  return joined;
}

/** The panes keep their reading order, but that `main` leads a main and stack. */
export function presetTree(preset: Preset, panes: string[], main: string): SplitNode {
  const leaves = panes.map(leaf);
  if (preset === 'evenColumns' || panes.length < 2) return even('row', leaves);
  if (preset === 'evenRows') return even('column', leaves);
  if (preset === 'mainAndStack') {
    const stack = even('column', panes.filter((pane) => pane !== main).map(leaf));
    const parts = [
      { node: leaf(main), share: MAIN_SHARE },
      { node: stack, share: 1 - MAIN_SHARE },
    ];
    return { kind: 'split', axis: 'row', parts };
  }
  const columns = Math.ceil(Math.sqrt(panes.length));
  const rows = Array.from({ length: Math.ceil(panes.length / columns) }, (_, row) =>
    even('row', leaves.slice(row * columns, (row + 1) * columns)),
  );
  return even('column', rows);
}
