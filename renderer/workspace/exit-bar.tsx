import type { ReactElement } from 'react';
import type { Pane } from '../../shared/workspace/pane';
import type { ProcessState } from '../../shared/workspace/status';
import { invoke } from '../commands/invoke';
import { keyOf } from '../keys/keymap';

type Exited = Extract<ProcessState, { kind: 'exited' }>;

/** Says how a pane's process ended, and what can be done next. */
export function ExitBar({ pane, exit }: { pane: Pane; exit: Exited }): ReactElement {
  const code = exit.code === null ? null : `Exited with code ${exit.code}.`;
  return (
    <div className="exit-bar" role="status" data-failed={exit.code !== 0}>
      <span className="exit-reason">
        {[code, exit.reason].filter(Boolean).join(' ') || 'Exited.'}
      </span>
      <button
        type="button"
        className="button"
        onClick={() => invoke('pane.restart', { pane: pane.id })}
      >
        {pane.kind === 'command' ? 'Run again' : 'Restart'}
      </button>
      <button
        type="button"
        className="button"
        onClick={() => invoke('pane.close', { pane: pane.id })}
      >
        Close <kbd>{keyOf('pane.close')}</kbd>
      </button>
    </div>
  );
}
