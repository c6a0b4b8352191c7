import { useLayoutEffect, useState, type RefObject } from 'react';

/** The ids of the tabs that are wholly or partly out of sight on each side. */
export interface HiddenTabs {
  before: string[];
  after: string[];
}

function hiddenIn(list: HTMLElement): HiddenTabs {
  const { left, right } = list.getBoundingClientRect();
  const tabs = [...list.querySelectorAll<HTMLElement>('[data-tab]')];
  const where = (isOut: (box: DOMRect) => boolean): string[] =>
    tabs
      .filter((tab) => isOut(tab.getBoundingClientRect()))
      .flatMap((tab) => tab.dataset.tab ?? []);
  // A pixel's grace, for fractional widths.
  return {
    before: where((box) => box.left < left - 1),
    after: where((box) => box.right > right + 1),
  };
}

/** Keeps the active tab in view as the tabs or the window change, and says which are not. */
export function useTabScroll(
  ref: RefObject<HTMLElement | null>,
  order: string,
  active: string | null,
): HiddenTabs {
  const [hidden, setHidden] = useState<HiddenTabs>({ before: [], after: [] });
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return undefined;
    const measure = (): void => setHidden(hiddenIn(list));
    // An observer also reports once at the start.
    const observer = new ResizeObserver(() => {
      list.querySelector('[aria-selected="true"]')?.scrollIntoView({ inline: 'nearest' });
      measure();
    });
    observer.observe(list);
    list.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      list.removeEventListener('scroll', measure);
    };
  }, [ref, order, active]);
  return hidden;
}
