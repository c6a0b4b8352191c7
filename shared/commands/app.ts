import { z } from 'zod';
import type { Finding } from '../finding';
import { command, noArgs, returns } from './command';
import { QUITS } from './destruction';

/** `muntin status --json`. Scripts rely on these fields: add, never change. */
export interface AppStatus {
  version: string;
  mainPid: number;
  keeperPid: number | null;
  windows: number;
  /** Started with no display, and so unable ever to open a window. */
  headless: boolean;
  /** Faults that last until they are mended, such as a wrong setting. */
  problems: string[];
}

export const appCommands = {
  'app.status': command({ args: noArgs, result: returns<AppStatus>(), destroys: false }),
  'app.diagnose': command({
    args: noArgs,
    result: returns<Finding[]>(),
    from: ['cli'],
    destroys: false,
  }),
  'app.open': command({ args: z.object({ folder: z.string().optional() }), destroys: false }),
  'app.quit': command({
    title: 'Quit',
    group: 'App',
    key: 'Mod+Q',
    args: z.object({ all: z.boolean().default(false) }),
    destroys: { ...QUITS, only: ({ all }) => all },
  }),
  'app.quitAll': command({
    title: 'Quit and end all panes',
    group: 'App',
    args: noArgs,
    destroys: QUITS,
  }),
  'clipboard.paste': command({ args: noArgs, from: ['window'], destroys: false }),
  'clipboard.write': command({
    args: z.object({ text: z.string() }),
    from: ['window'],
    destroys: false,
  }),
};
