import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { UserError } from '../../shared/errors';
import { quoted, type LayoutCommand } from '../../shared/layouts/commands';
import { LAYOUT_VERSION, type SavedLayout, type SavedNode } from '../../shared/layouts/format';
import type { Settings } from '../../shared/settings/schema';
import type { Tab } from '../../shared/workspace/layout';
import { join, leaf, panesOf, type SplitNode } from '../../shared/workspace/split-tree';
import { resolveChoice } from '../agents/admit';
import type { StoredPane } from '../store/workspace-store';
import { newId } from '../workspace/ids';
import { newPane } from '../workspace/open-pane';
import { absolute } from '../workspace/typed-folder';
import type { Workspace } from '../workspace/workspace';

/** A tab, with its folders relative to `base`. Variables are left out: they may be secrets. */
export function toSaved(workspace: Workspace, tab: Tab, base: string): SavedLayout {
  const save = (node: SplitNode): SavedNode => {
    if (node.kind === 'split') {
      const parts = node.parts.map((part) => ({
        ...save(part.node),
        size: Math.max(1, Math.round(part.share * 100)),
      }));
      return { [node.axis]: parts };
    }
    const { id, kind, profile, github, name, cwd, argv, commandLine, hold } = workspace.pane(
      node.pane,
    );
    const folder = path.relative(base, kind === 'shell' ? workspace.status(id).cwd : cwd);
    return {
      kind,
      profile,
      github,
      name: name ?? undefined,
      folder: folder.replaceAll(path.sep, '/').replace(/^~/, './~') || '.',
      ...(argv.length > 0 && { [kind === 'command' ? 'command' : 'args']: argv }),
      commandLine,
      hold,
    };
  };
  return { version: LAYOUT_VERSION, name: tab.name, color: tab.color, layout: save(tab.root) };
}

/** The tab and the panes that a layout describes. Nothing is added or started. */
export function fromSaved(
  saved: SavedLayout,
  base: string,
  settings: Settings,
): { tab: Tab; panes: StoredPane[] } {
  const panes: StoredPane[] = [];
  const build = (node: SavedNode): SplitNode => {
    const children = node.row ?? node.column ?? [];
    // A part with no size gets the average of the others'.
    const sizes = children.flatMap((child) => child.size ?? []);
    const usual = sizes.reduce((sum, size) => sum + size, 0) / sizes.length || 1;
    const parts = children.map((child) => ({ node: build(child), share: child.size ?? usual }));
    const split = join(node.row ? 'row' : 'column', parts);
    if (split) return split;

    const cwd = absolute(node.folder ?? '.', { home: homedir(), folder: base });
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new UserError(`the layout needs the folder ${quoted(cwd)}, which does not exist`);
    }
    const { name, profile, github, commandLine, hold } = node;
    const usualKind = node.command || commandLine ? 'command' : 'shell';
    const kind = node.kind ?? (profile === undefined ? usualKind : undefined);
    const choice = resolveChoice({ kind, profile }, settings);
    const argv = node.command ?? node.args;
    const entry = newPane({ ...choice, github, name, cwd, argv, commandLine, hold });
    panes.push(entry);
    return leaf(entry.pane.id);
  };
  const root = build(saved.layout);
  const { name, color } = saved;
  return { tab: { id: newId(), name, color, root, recent: panesOf(root) }, panes };
}

export function commandsOf(panes: StoredPane[]): LayoutCommand[] {
  return panes.flatMap(({ pane: { kind, profile, argv, commandLine, cwd } }) =>
    argv.length > 0 || commandLine ? [{ kind, profile, argv, commandLine, cwd }] : [],
  );
}
