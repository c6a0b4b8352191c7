import { X } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { isQuietWork, mostUrgent, tabLabel } from '../../shared/workspace/labels';
import type { Tab } from '../../shared/workspace/layout';
import { useStore } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { AttentionMark, ProgressBar } from './pane-signals';
import { StateBadge } from './state-badge';
import { onTabKey } from './tab-keys';

const MAIN_BUTTON = 0;
const MIDDLE_BUTTON = 1;

function LiveContents({ tab }: { tab: Tab }): ReactElement {
  const label = useStore((store) => tabLabel(tab, store));
  const badge = useStore(({ statuses }) =>
    mostUrgent(
      tab.recent.flatMap((id) => statuses[id] ?? []).filter((status) => !isQuietWork(status)),
    ),
  );
  return (
    <>
      {badge && <StateBadge badge={badge} brief />}
      <span className="tab-label" title={label}>
        {label}
      </span>
      <AttentionMark panes={tab.recent} />
      <ProgressBar panes={tab.recent} />
    </>
  );
}

interface Props {
  tab: Tab;
  active: boolean;
  /** Far out of sight, a tab is only the label that it had when it was last drawn. */
  isFar: boolean;
}

/** A change to one tab must not draw hundreds of others again. */
export const TabItem = memo(function TabItem({ tab, active, isFar }: Props): ReactElement {
  const close = (): void => invoke('tab.close', { tab: tab.id });
  return (
    <div
      className="tab"
      data-tab={tab.id}
      data-color={tab.color}
      data-far={isFar || undefined}
      role="tab"
      tabIndex={active ? 0 : -1}
      aria-selected={active}
      aria-keyshortcuts="F2 Delete"
      onMouseDown={(event) => {
        // The keyboard stays with the pane.
        event.preventDefault();
        if (event.button === MAIN_BUTTON) invoke('tab.select', { tab: tab.id });
      }}
      onMouseUp={(event) => {
        if (event.button !== MIDDLE_BUTTON) return;
        // Linux would paste the selection into the focused pane.
        event.preventDefault();
        close();
      }}
      onDoubleClick={() => invoke('tab.rename', { tab: tab.id })}
      onKeyDown={(event) => onTabKey(event, tab.id)}
    >
      {isFar ? (
        <span className="tab-label">{tabLabel(tab, useStore.getState())}</span>
      ) : (
        <LiveContents tab={tab} />
      )}
      {/* A tab may hold no control, so this one is for the pointer alone. Delete does the same. */}
      <span
        className="icon-button tab-close"
        aria-hidden
        title="Close tab"
        onPointerDown={(event) => event.stopPropagation()}
        onMouseDown={(event) => {
          event.preventDefault();
          event.stopPropagation();
        }}
        onDoubleClick={(event) => event.stopPropagation()}
        onClick={close}
      >
        {!isFar && <X size={14} />}
      </span>
    </div>
  );
});
