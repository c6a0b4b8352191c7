import { z } from 'zod';
import { command, noArgs, returns } from './command';

export const paletteViewCommands = {
  'palette.open': command({
    title: 'Command palette',
    group: 'App',
    key: 'Mod+P',
    args: noArgs,
    destroys: false,
  }),
  'launcher.open': command({
    title: 'New pane…',
    group: 'Pane',
    key: 'Mod+L',
    args: noArgs,
    destroys: false,
  }),
};

export const paletteCommands = {
  'menu.open': command({
    args: z.object({ x: z.int(), y: z.int() }),
    from: ['window'],
    destroys: false,
  }),
  'folder.recent': command({ args: noArgs, result: returns<string[]>(), destroys: false }),
  /** The folders whose path starts with what was typed. */
  'folder.complete': command({
    args: z.object({ typed: z.string() }),
    result: returns<string[]>(),
    destroys: false,
  }),
  /** The absolute path of what was typed. It refuses one that is no folder. */
  'folder.resolve': command({
    args: z.object({ typed: z.string() }),
    result: returns<string>(),
    destroys: false,
  }),
};
