import path from 'node:path';
import { shell } from 'electron';
import { UserError } from '../../shared/errors';
import type { App } from '../app';
import { openPane, type Placement } from '../workspace/open-pane';

/** Opens a file with $VISUAL or $EDITOR in a new tab, or else with the system's choice. */
export async function openInEditor(app: App, window: string, file: string): Promise<void> {
  const variables = await app.userVariables();
  const editor = variables.VISUAL?.trim() || variables.EDITOR?.trim();
  if (!editor) {
    const failure = await shell.openPath(file);
    if (failure)
      throw new UserError(`cannot open ${file}: ${failure}. Set $EDITOR to edit it here`);
    return;
  }
  // As for git, the variable is a shell command. The file is an argument, and never part of it.
  const argv =
    process.platform === 'win32'
      ? ['cmd.exe', '/d', '/c', ...editor.split(/\s+/), path.basename(file)]
      : ['/bin/sh', '-c', `${editor} "$1"`, 'sh', file];
  openEditorPane(app, argv, file, { window });
}

export function openEditorPane(app: App, argv: string[], file: string, where: Placement): void {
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
