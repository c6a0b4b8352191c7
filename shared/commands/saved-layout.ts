import { z } from 'zod';
import type { LayoutCommand } from '../layouts/commands';
import { processText } from '../settings/values';
import { command, ignoreMemory, noArgs, onPane, paneReference, returns } from './command';
import { hasPane } from './situation';

export type Opening =
  /** `problems` names the commands that could not be typed. Only a script waits to hear of those. */
  | { kind: 'opened'; panes: string[]; problems?: string[] }
  /** Nothing was opened. `digest` stands for exactly these commands. */
  | { kind: 'unconfirmed'; file: string; commands: LayoutCommand[]; digest: string };

/** A command that the user typed into a shell, and that is still running. */
const typedCommandSchema = z.object({
  pane: z.string(),
  line: processText.regex(/\S/),
  folder: processText,
  /** Its shell marks its prompts, so the command can be typed into a new one. */
  hasMarks: z.boolean(),
  setsVariable: z.boolean(),
});
export type TypedCommand = z.infer<typeof typedCommandSchema>;

export interface TypedInTab {
  commands: TypedCommand[];
  /** What runs and cannot be saved, and why. */
  omissions: string[];
}

/** `layout` is a name in the project of `folder`, or a path from it. By default, the pane's folder. */
const whichLayout = z.object({ layout: z.string().min(1), folder: z.string().optional() });

export const savedLayoutCommands = {
  'layout.list': command({
    args: noArgs,
    result: returns<{ folder: string; names: string[] }>(),
    destroys: false,
  }),
  'layout.listTyped': command({ args: onPane, result: returns<TypedInTab>(), destroys: false }),
  'layout.write': command({
    args: whichLayout.extend({
      pane: paneReference.optional(),
      overwrite: z.boolean().default(false),
      /** The typed commands to save. With `true`, all that set no variable. */
      typed: z.union([z.array(typedCommandSchema), z.boolean()]).default(false),
    }),
    result: returns<{ kind: 'saved' | 'exists'; file: string; omissions?: string[] }>(),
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
