import { BrowserWindow, dialog } from 'electron';
import { OtherKeeper } from '../keeper/other-keeper';
import { log } from '../platform/log';

const askedAbout = new Set<number>();

/** Catches a failure to connect. With a window, the user is asked once about another's keeper. */
export function offerKeeperChoice(error: unknown): never {
  const [window] = BrowserWindow.getAllWindows();
  if (error instanceof OtherKeeper && window && !askedAbout.has(error.pid)) {
    askedAbout.add(error.pid);
    ask(window, error).catch((failure) => log('cannot end the other keeper', failure));
  }
  throw error;
}

async function ask(window: BrowserWindow, keeper: OtherKeeper): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message: `Your panes still run in ${keeper.age} Muntin`,
    detail:
      'This version cannot drive them. Leave them running and open that version to finish your ' +
      'work, or end their programs and go on here with the same layout and history.',
    buttons: ['Leave them running', 'End them and go on'],
    defaultId: 0,
    cancelId: 0,
  });
  if (response === 1) await keeper.end();
}
