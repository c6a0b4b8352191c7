import type { ReactElement } from 'react';
import type { BusyPane } from '../../shared/commands/closing';
import { paneLabel } from '../../shared/workspace/labels';
import { activeTabOf, focusedPaneOf } from '../../shared/workspace/layout';
import { runCommand } from '../bridge/connection';
import { thisWindow, useStore } from '../bridge/store';
import { askToChoose } from '../dialogs/ask';
import { focusedPane } from '../workspace/in-front';
import { lastInWorktrees, offerRemoval, reportsFor } from '../worktrees/removal';
import type { PageHandlers } from './page-handlers';
import { runInMain } from './run-in-main';

function BusyList({ busy }: { busy: BusyPane[] }): ReactElement {
  const { panes, statuses } = useStore.getState();
  return (
    <ul className="dialog-list">
      {busy.map(({ pane: id, doing }) => {
        const [pane, status] = [panes[id], statuses[id]];
        const label = pane && status && paneLabel(pane, status);
        return (
          <li key={id}>
            {doing}
            {label && (pane.kind === 'shell' || pane.name) && <small>in {label}</small>}
          </li>
        );
      })}
    </ul>
  );
}

function targetOf(what: 'pane' | 'tab', reference?: string): { id?: string; panes: string[] } {
  const window = thisWindow(useStore.getState());
  if (what === 'pane') {
    const id = reference ?? focusedPaneOf(window);
    return { id, panes: id ? [id] : [] };
  }
  const tab = reference ? window.tabs.find(({ id }) => id === reference) : activeTabOf(window);
  return { id: tab?.id, panes: tab?.recent ?? [] };
}

async function closeNow(what: 'pane' | 'tab', id: string): Promise<void> {
  if (what === 'tab') await runInMain('tab.close', { tab: id });
  else if (useStore.getState().panes[id]) await runInMain('pane.close', { pane: id });
}

async function close(what: 'pane' | 'tab', reference: string | undefined): Promise<void> {
  const { id, panes } = targetOf(what, reference);
  const last = lastInWorktrees(panes);
  if (!id || last.length === 0) return closeUnlessBusy(what, reference);
  const reports = await reportsFor(last);
  if (reports.length === 0) return closeUnlessBusy(what, id);
  const busy = (await runCommand('pane.listBusy', {})).filter(({ pane }) => panes.includes(pane));
  const warning = busy.length > 0 && <BusyList busy={busy} />;
  if (await offerRemoval(what, panes, reports, warning)) await closeNow(what, id);
}

async function closeUnlessBusy(what: 'pane' | 'tab', reference: string | undefined): Promise<void> {
  const { id, busy } = await runInMain('close.unlessBusy', { what, id: reference });
  if (busy.length === 0) return;
  const isSure = await askToChoose({
    title: `Close this ${what}, and end what it is doing?`,
    body: <BusyList busy={busy} />,
    choices: [{ value: true, label: `Close ${what}`, look: 'danger' }],
  });
  if (isSure) await closeNow(what, id);
}

async function end(what: 'Restart' | 'Stop', reference: string | undefined): Promise<void> {
  const pane = reference ?? focusedPane();
  const busy = (await runInMain('pane.listBusy', {})).filter((each) => each.pane === pane);
  const isSure =
    busy.length === 0 ||
    (await askToChoose({
      title: `${what} this pane, and end what it is doing?`,
      body: <BusyList busy={busy} />,
      choices: [{ value: true, label: `${what} pane`, look: 'danger' }],
    }));
  if (isSure) await runInMain(what === 'Stop' ? 'pane.stop' : 'pane.restart', { pane });
}

async function quit(): Promise<void> {
  const { statuses } = useStore.getState();
  const live = Object.values(statuses).filter(({ process }) => process.kind !== 'exited').length;
  if (live === 0) return runCommand('app.quit', {});
  const [panes, them] =
    live === 1 ? ['Your pane keeps', 'it'] : [`Your ${live} panes keep`, 'them'];
  const all = await askToChoose({
    title: 'Quit Muntin?',
    body: (
      <p>
        {panes} running in the background, and will be here when you come back. If you end {them},
        the layout and history are still kept.
      </p>
    ),
    choices: [
      { value: true, label: `End ${them} and quit`, look: 'danger' },
      { value: false, label: 'Quit', look: 'primary' },
    ],
  });
  if (all !== undefined) await runCommand('app.quit', { all });
}

async function quitAll(): Promise<void> {
  // With no keeper, nothing runs.
  const busy = await runCommand('pane.listBusy', {}).catch(() => []);
  const isSure =
    busy.length === 0 ||
    (await askToChoose({
      title: 'End every pane, and quit?',
      body: <BusyList busy={busy} />,
      choices: [{ value: true, label: 'End them and quit', look: 'danger' }],
    }));
  if (isSure) await runCommand('app.quitAll', {});
}

export const closingHandlers: PageHandlers<
  'pane.close' | 'pane.restart' | 'pane.stop' | 'tab.close' | 'app.quit' | 'app.quitAll'
> = {
  'pane.close': ({ pane }) => close('pane', pane),
  'pane.restart': ({ pane }) => end('Restart', pane),
  'pane.stop': ({ pane }) => end('Stop', pane),
  'tab.close': ({ tab }) => close('tab', tab),
  'app.quit': ({ all }) => (all ? quitAll() : quit()),
  'app.quitAll': quitAll,
};
