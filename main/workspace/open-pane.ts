import { homedir } from 'node:os';
import { addTab, splitPane, windowOf } from '../../shared/workspace/layout';
import { isTerminal, type Pane } from '../../shared/workspace/pane';
import type { Side } from '../../shared/workspace/split-tree';
import type { PaneStatus } from '../../shared/workspace/status';
import { addWindow } from '../../shared/workspace/windows';
import type { App } from '../app';
import { UNSHOWN_SIZE } from '../controllers/shell/controller';
import { newId } from './ids';

export type PaneRequest = Pick<Pane, 'kind'> & Partial<Omit<Pane, 'id' | 'kind'>>;

/** Beside a pane, or in a new tab: of that window, else of the one last used, or of a new one. */
export type Placement =
  { beside: string; side: Side } | { window: string | undefined } | { newWindow: string };

/**
 * Adds a pane, focuses it and starts it. A failure to start shows in the pane, so `started` need
 * not be awaited.
 */
export function openPane(
  { workspace, supervisor, areas }: Pick<App, 'workspace' | 'supervisor' | 'areas'>,
  request: PaneRequest,
  placement: Placement,
): { id: string; started: Promise<void> } {
  const id = newId();
  const pane: Pane = {
    id,
    kind: request.kind,
    name: request.name ?? null,
    cwd: request.cwd ?? homedir(),
    argv: request.argv ?? [],
    env: request.env ?? {},
    environment: request.environment ?? 'local',
  };
  const status: PaneStatus = {
    process: { kind: 'starting' },
    activity: 'idle',
    title: null,
    cwd: pane.cwd,
    size: isTerminal(pane) ? UNSHOWN_SIZE : null,
    conversation: null,
  };
  const { layout } = workspace;
  workspace.add(
    { pane, status },
    'beside' in placement
      ? areas.requireRoom(
          splitPane(layout, placement.beside, placement.side, id),
          placement.beside,
          'shown',
        )
      : 'newWindow' in placement
        ? addWindow(layout, placement.newWindow, newId(), id)
        : addTab(layout, windowOf(layout, placement.window).id, newId(), id),
  );
  const started = supervisor.start(id);
  started.catch(() => {});
  return { id, started };
}
