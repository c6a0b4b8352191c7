import { ChevronLeft, ChevronRight, Plus } from 'lucide-react';
import { memo, useEffect, useRef, type ReactElement } from 'react';
import { mostUrgent, tabLabel } from '../../shared/workspace/labels';
import { activeTabOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { StripButtons } from '../menus/strip-buttons';
import { CommandButton } from './command-button';
import { StateBadge } from './state-badge';
import { TabItem } from './tab-item';
import { useTabScroll } from './use-tab-scroll';

/** A click scrolls by this much of the strip, so that a tab stays in view to go by. */
const PAGE = 0.8;

/** A change to one tab must not draw hundreds of others again. */
const SteadyTabItem = memo(TabItem);

interface MoreProps {
  side: 'left' | 'right';
  hidden: string[];
  onClick: () => void;
}

/** How many tabs are out of sight on one side, and their most urgent state. */
function MoreTabs({ side, hidden, onClick }: MoreProps): ReactElement {
  const outOfSight = new Set(hidden);
  const badge = useStore((store) =>
    mostUrgent(
      thisWindow(store)
        .tabs.filter(({ id }) => outOfSight.has(id))
        .flatMap(({ recent }) => recent.flatMap((id) => store.statuses[id] ?? [])),
    ),
  );
  const Icon = side === 'left' ? ChevronLeft : ChevronRight;
  const label = `${hidden.length} more to the ${side}`;
  return (
    <button
      type="button"
      className="icon-button more-tabs"
      data-side={side}
      aria-label={label}
      title={label}
      disabled={hidden.length === 0}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <Icon size={14} aria-hidden />
      {badge ? <StateBadge badge={badge} brief /> : hidden.length || ''}
    </button>
  );
}

function useWindowTitle(): void {
  const title = useStore((store) => {
    const tab = activeTabOf(thisWindow(store));
    return tab ? `${tabLabel(tab, store)} – Muntin` : 'Muntin';
  });
  useEffect(() => {
    document.title = title;
  }, [title]);
}

export function TabStrip(): ReactElement {
  const { tabs, activeTab } = useStore(thisWindow);
  const list = useRef<HTMLDivElement>(null);
  const { before, after } = useTabScroll(list, tabs.map(({ id }) => id).join(), activeTab);
  const overflows = before.length + after.length > 0;
  const scrollPages = (pages: number): void =>
    list.current?.scrollBy({ left: pages * PAGE * list.current.clientWidth });
  useWindowTitle();
  return (
    <header
      className="tab-strip"
      onWheel={({ deltaY }) => list.current?.scrollBy({ left: deltaY })}
    >
      {overflows && <MoreTabs side="left" hidden={before} onClick={() => scrollPages(-1)} />}
      <div ref={list} className="tabs" role="tablist" aria-label="Tabs">
        {tabs.map((tab) => (
          <SteadyTabItem key={tab.id} tab={tab} active={tab.id === activeTab} />
        ))}
      </div>
      {overflows && <MoreTabs side="right" hidden={after} onClick={() => scrollPages(1)} />}
      <CommandButton command="tab.new" Icon={Plus} onClick={() => invoke('tab.new', {})} />
      <StripButtons />
    </header>
  );
}
