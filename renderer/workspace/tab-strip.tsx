import { Plus, X } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { mostUrgent, paneLabel } from '../../shared/workspace/labels';
import type { Tab } from '../../shared/workspace/layout';
import { thisWindow, useStore, type Store } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { CommandButton } from './command-button';
import { StateBadge } from './state-badge';

function tabLabel({ panes, statuses }: Store, { recent: [focused = ''] }: Tab): string {
  const [pane, status] = [panes[focused], statuses[focused]];
  return pane && status ? paneLabel(pane, status) : '';
}

function TabItem({ tab, active }: { tab: Tab; active: boolean }): ReactElement {
  const label = useStore((store) => tabLabel(store, tab));
  const badge = useStore(({ statuses }) =>
    mostUrgent(tab.recent.flatMap((id) => statuses[id] ?? [])),
  );
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (active) element.current?.scrollIntoView({ inline: 'nearest' });
  }, [active]);
  return (
    <div
      ref={element}
      className="tab"
      data-tab={tab.id}
      role="tab"
      aria-selected={active}
      title={label}
      onMouseDown={(event) => {
        event.preventDefault();
        invoke('tab.select', { tab: tab.id });
      }}
    >
      {badge && <StateBadge badge={badge} brief />}
      <span className="tab-label">{label}</span>
      <CommandButton
        command="tab.close"
        Icon={X}
        onClick={() => invoke('tab.close', { tab: tab.id })}
      />
    </div>
  );
}

export function TabStrip(): ReactElement {
  const { tabs, activeTab } = useStore(thisWindow);
  return (
    <header className="tab-strip">
      <div className="tabs" role="tablist">
        {tabs.map((tab) => (
          <TabItem key={tab.id} tab={tab} active={tab.id === activeTab} />
        ))}
      </div>
      <CommandButton command="tab.new" Icon={Plus} onClick={() => invoke('tab.new', {})} />
    </header>
  );
}
