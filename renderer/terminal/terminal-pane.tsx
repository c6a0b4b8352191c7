import './terminal.css';
import { useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import { useStore } from '../bridge/store';
import { terminalView } from './views';
import { leaseWebgl } from './webgl';

export function TerminalPane({ pane, visible }: { pane: string; visible: boolean }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (visible && host.current ? terminalView(pane).show(host.current) : undefined),
    [pane, visible],
  );
  const gpu = useStore((store) => store.gpu);
  useEffect(
    () => (visible && gpu ? leaseWebgl(terminalView(pane).terminal) : undefined),
    [pane, visible, gpu],
  );
  return <div ref={host} className="terminal-host" />;
}
