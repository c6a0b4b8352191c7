import { z } from 'zod';
import type { LayoutCommand } from '../layouts/commands';
import { command, ignoreMemory, noArgs, paneReference, returns } from './command';
import { hasPane } from './situation';

export type Opening =
  | { kind: 'opened'; panes: string[] }
  /** Nothing was opened. `digest` stands for exactly these commands. */
  | { kind: 'unconfirmed'; file: string; commands: LayoutCommand[]; digest: string };

/** `layout` is a name in the project of `folder`, or a path from it. By default, the pane's folder. */
const whichLayout = z.object({ layout: z.string().min(1), folder: z.string().optional() });

export const savedLayoutCommands = {
  'layout.list': command({
    args: noArgs,
    result: returns<{ folder: string; names: string[] }>(),
    destroys: false,
  }),
  'layout.write': command({
    args: whichLayout.extend({
      pane: paneReference.optional(),
      overwrite: z.boolean().default(false),
    }),
    result: returns<{ kind: 'saved' | 'exists'; file: string }>(),
    destroys: {
      erases: 'This file already exists, and what it holds is lost.',
      subject: ({ layout }) => layout,
      question: 'Replace this layout?',
      action: 'Replace',
      only: ({ overwrite }) => overwrite,
    },
  }),
  'layout.load': command({
    args: whichLayout.extend({
      confirmed: z.string().optional(),
      ignoreMemory,
    }),
    result: returns<Opening>(),
    destroys: false,
  }),
};

export const savedLayoutViewCommands = {
  'layout.save': command({
    title: 'Save tab as a layout…',
    group: 'Tab',
    when: hasPane,
    args: noArgs,
    destroys: false,
  }),
  'layout.open': command({
    title: 'Open a saved layout…',
    group: 'Tab',
    args: noArgs,
    destroys: false,
  }),
};
