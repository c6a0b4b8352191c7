import { Bot, Columns2, Play, Rows2, Terminal, X, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { mostUrgent, paneLabel, shortFolder } from '../../shared/workspace/labels';
import type { Pane, PaneKind } from '../../shared/workspace/pane';
import type { PaneStatus } from '../../shared/workspace/status';
import { useStore } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { CommandButton } from './command-button';
import { StateBadge } from './state-badge';

const KIND_ICONS: Record<PaneKind, LucideIcon> = { shell: Terminal, command: Play, codex: Bot };

const ACTIONS = [
  ['pane.newAgent', Bot],
  ['pane.splitRight', Columns2],
  ['pane.splitDown', Rows2],
  ['pane.close', X],
] as const;

export function PaneHeader({ pane, status }: { pane: Pane; status: PaneStatus }): ReactElement {
  const home = useStore((store) => store.home);
  const badge = mostUrgent([status]);
  const KindIcon = KIND_ICONS[pane.kind];
  return (
    <div className="pane-header" onMouseDown={(event) => event.preventDefault()}>
      <KindIcon className="pane-kind" size={13} aria-hidden />
      <span className="pane-name">{paneLabel(pane, status)}</span>
      <span className="pane-folder" title={status.cwd}>
        {shortFolder(status.cwd, home)}
      </span>
      {badge && <StateBadge badge={badge} />}
      <span className="pane-actions">
        {ACTIONS.map(([id, Icon]) => (
          <CommandButton
            key={id}
            command={id}
            Icon={Icon}
            onClick={() => invoke(id, { pane: pane.id })}
          />
        ))}
      </span>
    </div>
  );
}
