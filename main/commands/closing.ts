import type { closingCommands } from '../../shared/commands/closing';
import { panesOf } from '../../shared/workspace/split-tree';
import { busyAmong } from '../workspace/busy';
import { reopenLast } from '../workspace/reopen';
import type { Handlers } from './context';
import { findTab } from './tab';

let lastTurn: Promise<unknown> = Promise.resolve();

/** Asking the keeper takes a moment. A second key must act on what the first one leaves. */
function inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
  const turn = lastTurn.then(task);
  lastTurn = turn.catch(() => {});
  return turn;
}

export const closingHandlers: Handlers<typeof closingCommands> = {
  'tab.reopen': (context) => inTurn(() => reopenLast(context.app, context.window().id)),

  'tab.forgetClosed': ({ app }) =>
    inTurn(async () => {
      await app.supervisor.forgetClosed();
      await app.search.clearClosed();
      await app.database.scrub();
    }),

  'close.unlessBusy': (context, { what, id: reference }) =>
    inTurn(async () => {
      const { app } = context;
      const tab = what === 'tab' ? findTab(context, reference) : undefined;
      const { id } = tab ?? context.pane(reference);
      const panes = tab ? panesOf(tab.root) : [id];
      const busy = await busyAmong(app, panes);
      if (busy.length === 0) app.supervisor.closeSoon(...panes);
      return { id, busy };
    }),

  'pane.listBusy': ({ app }) =>
    busyAmong(
      app,
      app.workspace.panes().map(({ id }) => id),
    ),
};
