import type { Page } from '@playwright/test';

/** Where xterm's DOM renderer puts the text that is on screen. */
export const ROWS = '.xterm-rows';

/** Far beyond any honest result, so that a lost marker fails the run and does not hang it. */
const TIMEOUT_MS = 300_000;

export interface Timing {
  seconds: number;
  /** How many times the window's text changed meanwhile. */
  draws: number;
}

/** Stops the tty from echoing or rewriting output, and gives the grid as the shell sees it. */
export async function prepareShell(page: Page): Promise<{ cols: number; rows: number }> {
  const screen = page.locator(ROWS);
  await screen.filter({ hasText: /\S/ }).waitFor();
  await screen.click({ force: true });
  await page.keyboard.type('stty -opost -echo; echo grid $(stty size) end\n');
  const answer = /grid\s(\d+)\s(\d+)\send/;
  const [, rows, cols] = answer.exec(await screen.filter({ hasText: answer }).innerText()) ?? [];
  return { cols: Number(cols), rows: Number(rows) };
}

/** Times a command from the Enter key to the first frame whose text holds `marker`. */
export async function timeCommand(page: Page, command: string, marker: string): Promise<Timing> {
  await page.keyboard.insertText(command);
  // Wrapped in an object, so that the clock is armed here and awaited only after the key.
  const clock = await page.evaluateHandle(
    ([selector, text, timeout]) => ({
      stopped: new Promise<Timing>((resolve, reject) => {
        let started = NaN;
        let draws = 0;
        const start = (event: Event): void => {
          started = event.timeStamp;
          draws = 0;
        };
        const rows = document.querySelector(selector);
        if (!rows) return reject(new Error('The window shows no terminal.'));
        const timer = setTimeout(() => reject(new Error(`"${text}" was never shown.`)), timeout);
        const observer = new MutationObserver(() => {
          draws++;
          if (!rows.textContent.includes(text)) return;
          observer.disconnect();
          clearTimeout(timer);
          // xterm writes the DOM in an animation frame, so the next task follows its paint.
          setTimeout(() => resolve({ seconds: (performance.now() - started) / 1000, draws }));
        });
        observer.observe(rows, { childList: true, subtree: true });
        addEventListener('keydown', start, { capture: true, once: true });
      }),
    }),
    [ROWS, marker, TIMEOUT_MS] as const,
  );
  await page.keyboard.press('Enter');
  return clock.evaluate(({ stopped }) => stopped);
}
