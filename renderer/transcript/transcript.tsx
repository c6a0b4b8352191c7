import { useEffect, useMemo, useRef, type JSX } from 'react';
import { fullText } from '../../shared/agent/attachments';
import type { AgentState } from '../../shared/agent/events';
import type { PaneStatus } from '../../shared/workspace/status';
import { Item } from './item';
import './transcript.css';

/** Scroll positions are fractional, and a wheel seldom lands on the very last pixel. */
const END_SLACK_PX = 8;

interface Props {
  state: AgentState | null;
  status: PaneStatus;
  busy: boolean;
  /** Sending a message brings the reader back to the end. */
  sentCount: number;
}

export function Transcript({ state, status, busy, sentCount }: Props): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const last = useRef({ scrollTop: 0, currentCSSZoom: 1 });

  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    following.current = true;
    const observer = new ResizeObserver(() => {
      if (following.current) element.scrollTop = element.scrollHeight;
    });
    for (const part of [element, ...element.children]) observer.observe(part);
    return () => observer.disconnect();
  }, [sentCount]);

  function onScroll({ scrollTop, scrollHeight, clientHeight, currentCSSZoom }: HTMLElement): void {
    // A zoom changes the unit of the position.
    const isUpwards =
      scrollTop < last.current.scrollTop && currentCSSZoom === last.current.currentCSSZoom;
    // Growth also moves the end away, so only a move upwards means that the reader has left it.
    if (scrollHeight - scrollTop - clientHeight <= END_SLACK_PX) following.current = true;
    else if (isUpwards) following.current = false;
    last.current = { scrollTop, currentCSSZoom };
  }

  const inFlight = busy ? state?.queue.find((message) => message.sent) : undefined;
  const asking = state?.approvals[0]?.item;
  const items = state?.items;
  // The card already shows the item that it asks about.
  const rows = useMemo(
    () =>
      items?.filter(({ id }) => id !== asking).map((item) => <Item key={item.id} item={item} />),
    [items, asking],
  );

  return (
    <div className="transcript" ref={scroller} onScroll={(event) => onScroll(event.currentTarget)}>
      <div className="transcript-items agent-column" role="log" aria-label="Transcript">
        {items?.length === 0 && !inFlight && <Welcome status={status} />}
        {rows}
        {inFlight && <p className="item-user">{fullText(inFlight)}</p>}
        {busy && asking === undefined && <p className="transcript-working">Working</p>}
      </div>
    </div>
  );
}

function Welcome({ status }: { status: PaneStatus }): JSX.Element {
  return (
    <div className="transcript-welcome">
      <h2>{status.process.kind === 'starting' ? 'Starting Codex…' : 'Codex'}</h2>
      <p>Ask a question or describe a change in</p>
      <code>{status.cwd}</code>
    </div>
  );
}
