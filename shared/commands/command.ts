import { z } from 'zod';

/** Who asks: a page of the app, or the `muntin` command. */
export type Source = 'window' | 'cli';

/** Carries a result's type, and nothing at run time. */
export interface Returns<Result> {
  readonly result?: Result;
}

export interface Command<Args extends z.ZodType = z.ZodType, Result = unknown> {
  args: Args;
  result?: Returns<Result>;
  /** A command with a title needs no arguments, and can be bound to a key. */
  title?: string;
  /** Mod is Cmd on macOS and Ctrl+Shift elsewhere. */
  key?: string;
  /** Replaces `key` on macOS. */
  macKey?: string;
  /** Both, unless given. */
  from?: readonly Source[];
}

export type ArgsOf<C extends Command> = z.input<C['args']>;
export type ResultOf<C> = C extends Command<z.ZodType, infer Result> ? Result : never;

export function command<Args extends z.ZodType, Result = void>(
  definition: Command<Args, Result>,
): Command<Args, Result> {
  return definition;
}

export function returns<Result>(): Returns<Result> {
  return {};
}

export const noArgs = z.object({});

/** An id, a unique name, or `.` for the caller's own pane. */
export const paneReference = z.string().min(1);

/** Without a pane, the focused one is meant. */
export const onPane = z.object({ pane: paneReference.optional() });
