import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../../shared/errors';
import { quoted } from '../../shared/layouts/commands';
import type { App } from '../app';
import { ShellController } from '../controllers/shell/controller';

/** For slow start-up files. Much later, the command would come as a surprise. */
const FIRST_PROMPT_MS = 30_000;
const POLL_MS = 50;

async function typeAtPrompt(
  { workspace, supervisor }: App,
  pane: string,
  line: string,
): Promise<void> {
  let since = performance.now();
  for (; workspace.has(pane); await sleep(POLL_MS)) {
    const { process, shell } = workspace.status(pane);
    const controller = supervisor.find(pane);
    if (process.kind === 'exited') throw new UserError('the shell has ended');
    if (process.kind === 'disconnected') throw new UserError(process.reason);
    if (process.kind === 'starting' || !(controller instanceof ShellController)) continue;
    if (controller.mayAskOnScreen) since = performance.now();
    // The keeper types it only at an empty prompt.
    const state = shell?.ended ? 'typed' : await controller.prompt(line);
    if (state === 'ready') return;
    if (state === 'typed' || state === 'running') throw new UserError('you used the shell first');
    if (performance.now() - since > FIRST_PROMPT_MS) {
      throw new UserError('the shell showed no prompt; it needs shell integration');
    }
  }
}

/** Types a layout's command into its new shell. If that fails, tells the user why, and gives that. */
export async function typeFirstCommand(
  app: App,
  pane: string,
  line: string,
): Promise<string | null> {
  try {
    await typeAtPrompt(app, pane, line);
    return null;
  } catch (error) {
    const problem = `${quoted(line)} was not run: ${messageOf(error)}`;
    if (app.workspace.has(pane)) app.desktop.tell(pane, problem);
    return problem;
  }
}
