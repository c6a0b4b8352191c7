import { useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { placePanes, type Rect } from '../../shared/workspace/geometry';
import { activeTabOf } from '../../shared/workspace/layout';
import { thisWindow, useStore } from '../bridge/store';
import { EmptyWindow } from './empty-window';
import { PaneFrame } from './pane-frame';

/** Every pane of the window, as flat siblings in a fixed order, so that none is ever remounted. */
export function PaneArea(): ReactElement {
  const window = useStore(thisWindow);
  const element = useRef<HTMLElement>(null);
  const [area, setArea] = useState<Rect>();

  useLayoutEffect(() => {
    const main = element.current;
    if (!main) return undefined;
    // Each pane draws a bar on its left and top, which the outermost ones put out of sight.
    const measure = (): void =>
      setArea({ x: -1, y: -1, width: main.clientWidth + 1, height: main.clientHeight + 1 });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(main);
    return () => observer.disconnect();
  }, []);

  const tab = activeTabOf(window);
  const places = tab && area && placePanes(tab.root, area);
  const panes = window.tabs.flatMap((each) => each.recent).toSorted();
  return (
    <main ref={element} className="pane-area">
      {!tab && <EmptyWindow />}
      {places &&
        panes.map((id) => (
          <PaneFrame key={id} id={id} rect={places.get(id)} focused={id === tab.recent[0]} />
        ))}
    </main>
  );
}
