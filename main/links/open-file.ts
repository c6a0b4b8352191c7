import { spawn } from 'node:child_process';
import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { UserError } from '../../shared/errors';
import type { FilePlace } from '../../shared/terminal/links';
import type { Pane } from '../../shared/workspace/pane';
import type { App } from '../app';
import { openPane, type Placement } from '../workspace/open-pane';
import { editorCommand } from './editor-command';

/** An editor that is still running after this long has started well. */
const START_MS = 1000;

/** The absolute path of a file that a pane's output names, or null if there is none. */
export async function findFile(app: App, pane: Pane, name: string): Promise<string | null> {
  // Merely looking at a Windows network path signs in to its server.
  if (pane.environment !== 'local' || /^[\\/]{2}/.test(name)) return null;
  const expanded = name.startsWith('~/') ? path.join(homedir(), name.slice(2)) : name;
  const file = path.resolve(app.workspace.status(pane.id).cwd ?? pane.cwd, expanded);
  return (await stat(file).catch(() => null))?.isFile() ? file : null;
}

export async function openFile(app: App, pane: Pane, place: FilePlace): Promise<void> {
  const file = await findFile(app, pane, place.path);
  if (!file) throw new UserError(`there is no file ${place.path}`);
  await openInEditor(app, { ...place, path: file }, { beside: pane.id, side: 'right' });
}

/** The path must be absolute. An editor with no window of its own gets a pane. */
export async function openInEditor(app: App, place: FilePlace, where: Placement): Promise<void> {
  const variables = await app.userVariables();
  const { platform } = process;
  const { argv, hasWindow } = editorCommand(place, {
    setting: app.settings.current().editor,
    variables,
    platform,
  });
  // On Windows such editors are scripts, which only a pane knows how to start.
  if (hasWindow && platform !== 'win32') return startDetached(argv, variables);
  openEditorPane(app, argv, place.path, where);
}

function openEditorPane(app: App, argv: string[], file: string, where: Placement): void {
  const request = { argv, name: path.basename(file), cwd: path.dirname(file) };
  const { id } = openPane(app, { kind: 'command', ...request }, where);

  // An editor that failed stays, to show why.
  const { workspace, supervisor } = app;
  const closeWhenDone = (): void => {
    const state = workspace.has(id) ? workspace.status(id).process : undefined;
    if (state && state.kind !== 'exited') return;
    workspace.off('status', closeWhenDone);
    if (state?.code === 0) setImmediate(() => workspace.has(id) && supervisor.closeSoon(id));
  };
  workspace.on('status', closeWhenDone);
}

function startDetached([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (why: string): void => reject(new UserError(`cannot start your editor: ${why}`));
    spawn(program, args, { env, cwd: homedir(), detached: true, stdio: 'ignore' })
      .on('error', (error) => fail(error.message))
      .on('exit', (code) => (code ? fail(`it exited with ${code}`) : resolve()))
      .unref();
    setTimeout(resolve, START_MS);
  });
}
