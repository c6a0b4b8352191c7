import { shell } from 'electron';
import { UserError } from '../../shared/errors';
import type { App } from '../app';
import { openInEditor } from '../links/open-file';

/** Opens settings.json in the user's editor if they have named one, or else in the system's. */
export async function editSettings(app: App, window: string): Promise<void> {
  const { file } = app.settings;
  const { VISUAL, EDITOR } = await app.userVariables();
  if (app.settings.current().editor || VISUAL?.trim() || EDITOR?.trim()) {
    return openInEditor(app, { path: file, line: 1, column: 1 }, { window });
  }
  const failure = await shell.openPath(file);
  if (failure) throw new UserError(`cannot open ${file}: ${failure}. Set $EDITOR to edit it here`);
}
