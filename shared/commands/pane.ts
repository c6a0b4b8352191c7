import { z } from 'zod';
import { capabilityRootSchema } from '../environments/choice';
import { processText } from '../settings/values';
import type { StreamPage } from '../terminal/json-stream';
import type { Report } from '../terminal/report';
import type { Progress } from '../terminal/signals';
import { nameSchema } from '../workspace/name';
import { PANE_KINDS, type PaneKind } from '../workspace/pane';
import { SIDES } from '../workspace/split-tree';
import { MAX_TIMER_MS, WAIT_STATES, type Activity, type ProcessState } from '../workspace/status';
import { command, ignoreMemory, noArgs, onPane, paneReference, returns } from './command';
import { RESTARTS } from './destruction';
import { hasPane } from './situation';
import { worktreeWishSchema } from './worktrees';

/** A row of `muntin ls --json`. Scripts rely on these fields: add, never change. */
export interface PaneListing {
  id: string;
  name: string | null;
  kind: PaneKind;
  tab: string;
  window: string;
  focused: boolean;
  title: string | null;
  cwd: string;
  environment: string;
  process: ProcessState['kind'];
  activity: Activity;
  pid: number | null;
  exitCode: number | null;
  cols: number | null;
  rows: number | null;
  conversation: string | null;
  progress: Progress | null;
  report: Pick<Report, 'state' | 'kind' | 'app' | 'message'> | null;
  profile: string | null;
}

const profile = z.string().min(1).optional();

export const paneCommands = {
  'pane.splitRight': command({
    title: 'Split right',
    group: 'Pane',
    key: 'Mod+D',
    args: onPane,
    destroys: false,
  }),
  'pane.splitDown': command({
    title: 'Split down',
    group: 'Pane',
    key: 'Mod+E',
    args: onPane,
    destroys: false,
  }),
  'pane.newAgent': command({
    title: 'New agent pane',
    group: 'Pane',
    key: 'Mod+G',
    args: onPane.extend({ profile, ignoreMemory }),
    destroys: false,
  }),
  'pane.close': command({
    title: 'Close pane',
    group: 'Pane',
    when: hasPane,
    key: 'Mod+W',
    args: onPane,
    destroys: {
      ends: 'pane',
      question: 'Close this pane, and end what it is doing?',
      action: 'Close pane',
    },
  }),
  'pane.stop': command({
    title: 'Stop pane',
    group: 'Pane',
    when: hasPane,
    args: onPane,
    destroys: {
      ends: 'pane',
      question: 'Stop this pane, and end what it is doing?',
      action: 'Stop pane',
    },
  }),
  'pane.restart': command({
    title: 'Restart pane',
    group: 'Pane',
    when: hasPane,
    args: onPane.extend({ ignoreMemory }),
    destroys: RESTARTS,
  }),

  'pane.new': command({
    args: z.object({
      /** Without it, the profile's. */
      kind: z.enum(PANE_KINDS).optional(),
      profile,
      ignoreMemory,
      name: nameSchema.optional(),
      cwd: processText.optional(),
      /** In place of `cwd` on this machine, which alone knows the caller's folder. */
      localCwd: processText.optional(),
      argv: z.array(processText).default([]),
      /** In place of `argv`: one string, for the user's shell to parse. */
      commandLine: processText.optional(),
      /** Opens a command pane without running it. */
      hold: z.boolean().optional(),
      private: z.boolean().optional(),
      env: z.record(z.string().regex(/^[^=\0]+$/), processText).default({}),
      environments: z.array(z.string()).default([]),
      capabilityRoots: z.array(capabilityRootSchema).optional(),
      /** Starts in a new worktree of the folder's repository. */
      worktree: worktreeWishSchema.optional(),
      /** An agent's first message. */
      prompt: z.string().regex(/\S/, 'must not be empty').optional(),
      beside: z.object({ pane: paneReference, side: z.enum(SIDES) }).optional(),
    }),
    result: returns<{ id: string; problems: string[] }>(),
    destroys: false,
  }),
  'pane.list': command({ args: noArgs, result: returns<PaneListing[]>(), destroys: false }),
  'pane.send': command({
    args: z.object({
      pane: paneReference,
      base64: z.string(),
      enter: z.boolean(),
      shell: z.boolean().optional(),
    }),
    result: returns<{ held: boolean }>(),
    destroys: false,
  }),
  'pane.keys': command({
    args: z.object({ pane: paneReference, keys: z.array(z.string()) }),
    destroys: false,
  }),
  'pane.stream': command({
    args: z.object({ pane: paneReference, from: z.int().nonnegative() }),
    result: returns<StreamPage>(),
    destroys: false,
  }),
  'pane.read': command({
    args: z.object({
      pane: paneReference,
      scope: z.enum(['screen', 'history']),
      /** The revision of an earlier read: if nothing has changed since, the text is null. */
      unless: z.number().optional(),
    }),
    result: returns<{ id: string; text: string | null; revision: number }>(),
    destroys: false,
  }),
  'pane.wait': command({
    args: z.object({
      pane: paneReference,
      until: z.enum(WAIT_STATES),
      timeoutMs: z.int().min(0).max(MAX_TIMER_MS).optional(),
    }),
    result: returns<{ met: boolean }>(),
    destroys: false,
  }),
};
