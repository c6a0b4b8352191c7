import { accessSync, constants, statSync } from 'node:fs';
import { codeOf, messageOf, UserError } from '../../../shared/errors';
import type { Pixels } from '../../../shared/terminal/image-size';
import type { Launch } from '../api';
import type { Addressee } from './agent-input';
import type { Session } from './session';

/** How long output may go on after the process has ended, from a child that it left behind. */
export const LINGER_MS = 500;

/** A started process, on a PTY or on pipes. */
export interface Child {
  readonly pid: number;
  /** A ConPTY has none. */
  readonly session?: Session | undefined;
  /** Settles after the last of its output has been delivered. */
  readonly ended: Promise<{ code: number; stderr: string }>;
  write(bytes: Uint8Array): void;
  /** What `stop` would end, other than a shell. Only a Unix PTY can tell. */
  jobNames?(): string[];
  /** Ends what lives on another machine, and would outlast `stop`. */
  endSession?(): Promise<void>;
  /** Ends it and its jobs, by force if need be. */
  stop(): Promise<void>;
}

export interface PtyChild extends Child {
  /** Writes the terminal's answer to a query. */
  reply(bytes: Uint8Array): void;
  /** Writes input that no other process can come to read. Only a Unix PTY can. */
  entrust?(bytes: Uint8Array, to: Addressee): void;
  /** Reads no output for a moment. */
  pause?(ms: number): void;
  resize(cols: number, rows: number, cell: Pixels): void;
  /** The program in the foreground, other than the shell. Only a Unix PTY can tell. */
  foregroundName?(): string | null;
  foregroundGroup?(): number | null;
}

/** After a fork, a missing program or folder would look like a program that exited with 1. */
export function checkLaunch({ program, cwd }: Launch): void {
  check(cwd, 'folder', `Cannot open the folder ${cwd}`);
  check(program, 'file', `Cannot run ${program}`);
}

function check(target: string, kind: 'file' | 'folder', failure: string): void {
  let isFolder: boolean;
  try {
    isFolder = statSync(target).isDirectory();
    if (isFolder === (kind === 'folder')) return accessSync(target, constants.X_OK);
  } catch (error) {
    const causes: Record<string, string> = {
      ENOENT: 'it does not exist',
      EACCES: 'permission denied',
    };
    throw new UserError(`${failure}: ${causes[codeOf(error) ?? ''] ?? messageOf(error)}`);
  }
  throw new UserError(`${failure}: it is a ${isFolder ? 'folder' : 'file'}`);
}

/** Waits for a promise, but no longer than `ms`, and leaves no timer behind. */
export async function waitAtMost(ms: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}
