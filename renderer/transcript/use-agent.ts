import { useEffect, useState } from 'react';
import type { AgentState } from '../../shared/agent/events';
import { EMPTY_AGENT, reduceAgent } from '../../shared/agent/reduce';
import type { WatchSubject } from '../../shared/bridge';
import { watchPane } from '../bridge/connection';

/** Follows an agent's pane. Null until main's first snapshot. */
export function useAgent(pane: string, subject?: WatchSubject): AgentState | null {
  const [state, setState] = useState<AgentState | null>(null);
  useEffect(() => {
    const watch = watchPane(
      pane,
      (feed) => {
        if (feed.kind !== 'agent') return;
        setState((known) => feed.events.reduce(reduceAgent, known ?? EMPTY_AGENT));
      },
      subject,
    );
    return () => watch.close();
  }, [pane, subject]);
  return state;
}
