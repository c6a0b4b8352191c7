import { z } from 'zod';
import type { InboxEntry } from '../inbox/items';
import { command, paneReference, returns } from './command';
import type { RunMark } from './driving';
import type { PaneListing } from './pane';

/** The keeper takes no more. */
const side = z.int().min(1).max(2000);
const sizeSchema = z.object({ cols: side, rows: side });
export type Size = z.infer<typeof sizeSchema>;

export type WatchedPane = PaneListing & {
  /** While `muntin run` has the keyboard: the caller's pane, or null for one outside all. */
  driver: { pane: string | null } | null;
};

/** A line of `muntin events`. Scripts rely on these fields: add, never change. */
export type WorkspaceEvent = { time: number } & (
  | { type: 'ready'; panes: WatchedPane[]; inbox: InboxEntry[] }
  | ({ type: 'opened' | 'closed'; pane: string } & WatchedPane)
  | ({ type: 'changed'; pane: string; changed: string[] } & WatchedPane)
  | ({ type: 'waiting' | 'settled' } & InboxEntry)
);

export type AttachItem =
  | { kind: 'attached'; pane: string; view: 'terminal' | 'lines' }
  /** A snapshot replaces the screen. The caller acknowledges the bytes of both. */
  | { kind: 'data' | 'snapshot'; base64: string }
  /** While it lasts, keys do not reach the pane. */
  | { kind: 'driven'; isDriven: boolean }
  /** `request` is the first of those that wait, all of which have been shown. */
  | { kind: 'text'; text: string; request: string | null };

export const attachMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('input'), base64: z.string() }),
  z.object({ kind: z.literal('ack'), bytes: z.int().nonnegative() }),
  sizeSchema.extend({ kind: z.literal('resize') }),
  z.object({ kind: z.literal('takeBack') }),
  z.object({ kind: z.literal('detach') }),
]);
export type AttachMessage = z.infer<typeof attachMessageSchema>;

/** What each of these sends ahead of its reply. */
export interface StreamItems {
  events: WorkspaceEvent;
  'pane.attach': AttachItem;
  /** The id of the pane that has the message. */
  'agent.ask': { pane: string };
  'pane.run': RunMark;
}

export const streamCommands = {
  events: command({
    from: ['cli'],
    args: z.object({ pane: paneReference.optional() }),
    destroys: false,
  }),
  'pane.attach': command({
    from: ['cli'],
    /** Without a size the caller has no terminal, and can have only a view of lines. */
    args: z.object({ pane: paneReference, size: sizeSchema.optional() }),
    result: returns<{ reason: string }>(),
    destroys: false,
  }),
};
