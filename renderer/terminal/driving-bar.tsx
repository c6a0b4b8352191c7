import type { JSX } from 'react';
import { paneLabel } from '../../shared/workspace/labels';
import { runCommand } from '../bridge/connection';
import { useStore } from '../bridge/store';
import { keyOf, useKeymap } from '../keys/keymap';
import { terminalView } from './views';
import './driving-bar.css';

/** Says who has a shell's keyboard. It floats, so that the running command is never resized. */
export function DrivingBar({ pane }: { pane: string }): JSX.Element | null {
  useKeymap();
  const driver = useStore(({ panes, statuses }) => {
    const lease = statuses[pane]?.driver;
    if (!lease) return null;
    const [other, status] = [panes[lease.pane ?? ''], statuses[lease.pane ?? '']];
    return other && status ? paneLabel(other, status) : 'A script';
  });
  if (driver === null) return null;
  const key = keyOf('pane.takeBack');

  function takeBack(): void {
    // The button is about to go, and would take the focus with it.
    terminalView(pane).terminal.focus();
    // It fails only for a pane that has closed.
    runCommand('pane.takeBack', { pane }).catch(() => {});
  }

  return (
    <section className="driving-bar" aria-label="Driver">
      <span role="status">
        <strong>{driver}</strong> is driving. Your keys are off.
      </span>
      <button type="button" className="button" onClick={takeBack}>
        Take back {key && <kbd>{key}</kbd>}
      </button>
    </section>
  );
}
