import './terminal.css';
import { useLayoutEffect, useRef, type ReactElement } from 'react';
import { terminalView } from './views';

export function TerminalPane({ pane, visible }: { pane: string; visible: boolean }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (visible && host.current ? terminalView(pane).show(host.current) : undefined),
    [pane, visible],
  );
  return <div ref={host} className="terminal-host" />;
}
