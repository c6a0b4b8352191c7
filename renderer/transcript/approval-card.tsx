import { ShieldQuestion } from 'lucide-react';
import type { JSX, MouseEvent } from 'react';
import type { Approval, Decision } from '../../shared/agent/events';
import { visible } from '../../shared/agent/text';
import { shortFolder } from '../../shared/workspace/labels';
import { useStore } from '../bridge/store';
import { keyOf } from '../keys/keymap';
import { Changes } from './changes';

interface Props {
  approval: Approval;
  /** How many more wait behind this one. */
  others: number;
  onAnswer: (decision: Decision) => void;
}

export function ApprovalCard({ approval, others, onAnswer }: Props): JSX.Element {
  const home = useStore((store) => store.home);
  const isLocal = approval.environment === 'local';
  const machine = isLocal ? 'this machine' : approval.environment;
  const folder = isLocal ? shortFolder(approval.cwd, home) : approval.cwd;

  function onClick(event: MouseEvent, decision: Decision): void {
    // The second click of a double click would land on the next approval.
    if (event.detail <= 1) onAnswer(decision);
  }

  return (
    <section className="approval" aria-label="Approval">
      <h3 aria-live="assertive">
        <ShieldQuestion size={15} aria-hidden />
        {approval.kind === 'command' ? 'Run this command?' : 'Make these changes?'}
        {others > 0 && <span>{others} more waiting</span>}
      </h3>
      <div className="approval-body">
        {approval.reason && <p>{approval.reason}</p>}
        <Subject approval={approval} />
      </div>
      {approval.grants.map((grant) => (
        <p key={grant}>
          <strong>Also allows:</strong> {visible(grant)}
        </p>
      ))}
      <p className="approval-place">
        In <code>{visible(folder)}</code> on {machine}
      </p>
      <footer>
        <button
          type="button"
          className="button primary"
          data-decision="allow"
          onClick={(e) => onClick(e, 'allow')}
        >
          Allow <kbd>{keyOf('agent.allow')}</kbd>
        </button>
        <button
          type="button"
          className="button"
          data-decision="deny"
          onClick={(e) => onClick(e, 'deny')}
        >
          Deny <kbd>{keyOf('agent.deny')}</kbd>
        </button>
      </footer>
    </section>
  );
}

function Subject({ approval }: { approval: Approval }): JSX.Element {
  if (approval.kind === 'files' && approval.changes.length > 0) {
    return <Changes changes={approval.changes} />;
  }
  if (approval.kind === 'command' && approval.command !== '') {
    return <pre className="approval-command item-command">{visible(approval.command)}</pre>;
  }
  return <p className="agent-notice error">The agent did not say exactly what it would do.</p>;
}
