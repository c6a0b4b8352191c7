import { focusedPaneOf } from '../../shared/workspace/layout';
import { post } from '../bridge/connection';
import { thisWindow, useStore } from '../bridge/store';

let commandsUnderWay = 0;
const held: string[] = [];

/** Keys that follow a split or a tab switch are meant for the pane that it leads to. */
export function holdTypingDuring(command: Promise<unknown>): void {
  commandsUnderWay++;
  void command.finally(() => {
    if (--commandsUnderWay === 0 && held.length > 0) typeInFocusedPane(held.splice(0).join(''));
  });
}

/** By the workspace's focus, not the DOM's, which follows it a render later. */
export function typeInFocusedPane(data: string): void {
  if (commandsUnderWay > 0) {
    held.push(data);
    return;
  }
  const pane = focusedPaneOf(thisWindow(useStore.getState()));
  if (pane) post({ type: 'input', pane, data, encoding: 'utf8' });
}
