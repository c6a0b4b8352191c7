import type { WorktreeWish } from '../../shared/commands/worktrees';
import { messageOf, UserError } from '../../shared/errors';
import { keepFocus } from '../../shared/workspace/keep-focus';
import { focusedPaneOf, splitPane } from '../../shared/workspace/layout';
import type { Opener } from '../agents/opener';
import type { App } from '../app';
import { NONE } from '../environments/codex-toml';
import { log } from '../platform/log';
import {
  addPanes,
  newPane,
  openPane,
  type PaneRequest,
  type Placement,
} from '../workspace/open-pane';
import { waitForState } from '../workspace/wait-for-state';
import { createWorktree } from './create';
import { removeWorktree } from './remove';
import { repositoryAt } from './repository';
import { setupOf } from './setup';

type Opened = ReturnType<typeof openPane>;

/** The rest of a request, such as its privacy, holds for the set-up too. */
const NOT_FOR_SETUP = {
  name: null,
  argv: [],
  hold: false,
  profile: undefined,
  capabilityRoots: undefined,
};

/** `openPane`, in a new worktree of the request's folder, after the project's set-up. */
export async function openInWorktree(
  app: App,
  request: PaneRequest & { environment: string },
  wish: WorktreeWish,
  placement: Placement,
  opener: Opener,
): Promise<Opened> {
  const { environment, selection } = request;
  if (environment === NONE) throw new UserError('a worktree needs an environment to be in');
  const machine = await app.environmentsOf(request).find(environment);
  const repository = await repositoryAt(machine, request.cwd ?? '~');
  const setup = wish.skipSetup ? null : await setupOf(machine, repository, app.confirmedLayouts);
  if (setup && !setup.isConfirmed) {
    throw new UserError(
      `this project's set-up command is not confirmed: ${setup.command} (confirm it with "muntin worktree trust", or skip it with --no-setup)`,
    );
  }

  const { folder, cwd } = await createWorktree(machine, repository, wish);
  const moved = {
    ...request,
    cwd,
    selection: selection?.map((choice, index) => (index === 0 ? { ...choice, cwd } : choice)),
  };
  const first: PaneRequest = setup
    ? {
        ...request,
        ...NOT_FOR_SETUP,
        kind: 'command',
        commandLine: setup.command,
        stays: true,
        cwd: folder,
        env: { ...request.env, MUNTIN_REPOSITORY: repository.main },
      }
    : moved;
  let opened: Opened;
  try {
    opened = openPane(app, first, placement, opener);
  } catch (error) {
    await removeWorktree(machine, folder).catch((fault) => log(`cannot remove ${folder}`, fault));
    throw error;
  }
  if (!setup) return opened;

  const fault = await faultOfSetup(app, opened);
  if (fault === null) return replacePane(app, opened.id, moved, opener);
  throw new UserError(
    `the set-up in pane ${opened.id} ${fault}, so nothing was started; the worktree stays at ${folder}`,
  );
}

/** It is waited for even if the caller has gone: the user can see it running, and expects the pane. */
async function faultOfSetup({ workspace }: App, { id, started }: Opened): Promise<string | null> {
  try {
    await started;
  } catch (error) {
    return `did not start (${messageOf(error)})`;
  }
  const { signal } = new AbortController();
  await waitForState(workspace, id, 'exited', { timeoutMs: undefined, signal });
  if (!workspace.has(id)) return 'was closed';
  const { process } = workspace.status(id);
  const code = process.kind === 'exited' ? process.code : null;
  if (code === 0) return null;
  return code === null ? 'was stopped' : `failed with status ${code}`;
}

/** The new pane has the keyboard only if the old one had. */
function replacePane(app: App, old: string, request: PaneRequest, opener: Opener): Opened {
  const entry = newPane(request);
  const { id } = entry.pane;
  const { layout } = app.workspace;
  const split = splitPane(layout, old, 'right', id);
  const hadFocus = layout.windows.some((window) => focusedPaneOf(window) === old);
  const placed = hadFocus ? split : keepFocus(layout, split);
  const [started = Promise.resolve()] = addPanes(app, [entry], placed, opener);
  app.supervisor.closeSoon(old);
  return { id, started };
}
