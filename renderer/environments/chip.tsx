import './environments.css';
import { Server } from 'lucide-react';
import type { ReactElement } from 'react';
import { LOCAL } from '../../shared/workspace/inherit';
import type { Pane } from '../../shared/workspace/pane';

/** In a header, where a pane runs, unless that is this machine alone. */
export function EnvironmentChip({ pane }: { pane: Pane }): ReactElement | null {
  const ids = pane.selection?.map(({ environment }) => environment) ?? [pane.environment];
  const [first = 'nowhere', ...rest] = ids;
  if (first === LOCAL && rest.length === 0) return null;
  const label = `Runs on ${ids.join(', ') || 'no environment'}`;
  return (
    <span className="environment-chip" role="img" aria-label={label} title={label}>
      <Server size={12} aria-hidden />
      <span>{rest.length > 0 ? `${first} +${rest.length}` : first}</span>
    </span>
  );
}
