import { setTimeout as sleep } from 'node:timers/promises';
import type { JSHandle, Page } from '@playwright/test';

/** Where xterm's DOM renderer puts the text that is on screen. */
export const ROWS = '.xterm-rows';

/** Far beyond any honest result, so that a lost marker fails the measure and does not hang it. */
const TIMEOUT_MS = 60_000;
const ECHOED_KEY = ',';
/** Muntin slows other panes while the user types, so some keys must come after that has ended. */
const KEYS_A_BURST = 40;
const PAUSE_MS = 600;

/** A function, in the page, that gives the time once what is now in the DOM has been painted. */
export function paintClock(page: Page): Promise<JSHandle<() => Promise<number>>> {
  return page.evaluateHandle(
    () => () =>
      new Promise<number>((resolve) => {
        // Unlike an animation frame, this comes in the frame under way, if there is one.
        const observer = new ResizeObserver(() => {
          observer.disconnect();
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => resolve(performance.now());
          port2.postMessage(null);
        });
        observer.observe(document.documentElement);
      }),
  );
}

/** Milliseconds from a key to the first paint in which an element in sight holds `text`. */
export async function timeKey(
  page: Page,
  key: string,
  selector: string,
  text: string,
): Promise<number> {
  // Wrapped in an object, so that the clock is armed here and awaited only after the key.
  const clock = await page.evaluateHandle(
    ([painted, where, wanted, timeout]) => {
      const isShown = (): boolean =>
        [...document.querySelectorAll(where)].some(
          (each) => each.textContent.includes(wanted) && each.checkVisibility(),
        );
      if (isShown()) throw new Error(`"${wanted}" was shown before the key.`);
      const stopped = new Promise<number>((resolve, reject) => {
        let started = NaN;
        // The app may keep a keydown to itself, but a keyup is too late.
        const start = (event: KeyboardEvent): void => void (started = event.timeStamp);
        addEventListener('keydown', start, { capture: true });
        const timer = setTimeout(() => reject(new Error(`"${wanted}" was never shown.`)), timeout);
        const observer = new MutationObserver(() => {
          if (!isShown()) return;
          observer.disconnect();
          clearTimeout(timer);
          removeEventListener('keydown', start, { capture: true });
          resolve(painted().then((now) => now - started));
        });
        observer.observe(document.body, { childList: true, subtree: true, attributes: true });
      });
      return { stopped };
    },
    [await paintClock(page), selector, text, TIMEOUT_MS] as const,
  );
  await page.keyboard.press(key);
  return clock.evaluate(({ stopped }) => stopped);
}

/** Types at a prompt, and gives the milliseconds from each key to the paint of its echo. */
export async function timeEchoes(page: Page, selector: string, keys: number): Promise<number[]> {
  const clock = await page.evaluateHandle(
    ([painted, where, key, count, timeout]) => ({
      stopped: new Promise<number[]>((resolve, reject) => {
        const rows = document.querySelector(where);
        if (!rows) return reject(new Error('The window shows no terminal.'));
        const shown = (): number => rows.textContent.split(key).length;
        const before = shown();
        const pressed: number[] = [];
        const delays: Promise<number>[] = [];
        const press = (event: Event): void => void pressed.push(event.timeStamp);
        addEventListener('keydown', press, { capture: true });
        const timer = setTimeout(() => reject(new Error('A key was never echoed.')), timeout);
        const observer = new MutationObserver(() => {
          for (const time of pressed.slice(delays.length, shown() - before)) {
            delays.push(painted().then((now) => now - time));
          }
          if (delays.length < count) return;
          observer.disconnect();
          clearTimeout(timer);
          removeEventListener('keydown', press, { capture: true });
          resolve(Promise.all(delays));
        });
        observer.observe(rows, { childList: true, subtree: true });
      }),
    }),
    [await paintClock(page), selector, ECHOED_KEY, keys, TIMEOUT_MS] as const,
  );
  for (let index = 0; index < keys; index++) {
    if (index % KEYS_A_BURST === 0) await sleep(PAUSE_MS);
    // The gaps vary, so that keys fall in every part of a frame.
    await Promise.all([page.keyboard.press(ECHOED_KEY), sleep(25 + ((index * 7) % 17))]);
  }
  const delays = await clock.evaluate(({ stopped }) => stopped);
  await page.keyboard.press('Control+U');
  return delays;
}

/** Counts the changes of the terminal's text, until the returned function is called. */
export async function countDraws(page: Page): Promise<() => Promise<number>> {
  const counter = await page.locator(ROWS).evaluateHandle((rows) => {
    const state = { draws: 0, observer: new MutationObserver(() => (state.draws += 1)) };
    state.observer.observe(rows, { childList: true, subtree: true });
    return state;
  });
  return () =>
    counter.evaluate(({ draws, observer }) => {
      observer.disconnect();
      return draws;
    });
}
