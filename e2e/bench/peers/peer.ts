import type { Page } from '@playwright/test';
import type { Roots } from '../probes/processes';

export const SCROLLBACK = 10_000;

/** What decides how much there is to draw. Every peer is given Muntin's. */
export interface Look {
  cols: number;
  rows: number;
  fontFamily: string;
  fontSize: number;
  width: number;
  height: number;
}

/** What scripts/bench.mjs knows about this machine. */
export interface Host {
  root: string;
  runtime: string;
  flags: string[];
  env: Record<string, string>;
  /** The file that holds Xvfb's screen. Only Linux has one. */
  framebuffer: string | undefined;
}

/** One start of a terminal. */
export interface Launch {
  host: Host;
  look: Look;
  /** Its HOME, which holds all that it writes. */
  folder: string;
  /** The program that it runs. */
  shell: string;
  /** Takes what ends it, before it is started. That must not wait for the event loop. */
  onEnd(end: () => void): void;
}

export interface Session {
  roots(): Promise<Roots>;
}

/** A terminal to measure. */
export interface Peer {
  name: string;
  /** A program that must be on the PATH, or else the peer is left out. */
  needs?: string;
  /** As a user would, with no debugger to add to its time or memory. */
  start(launch: Launch): Session;
  /** With its page in reach, if it has one. */
  open?(launch: Launch): Promise<Page>;
}

/** Nothing else of the user's reaches a terminal, its shells or its agents. */
export function environmentOf({
  host,
  folder,
}: Pick<Launch, 'host' | 'folder'>): Record<string, string> {
  const kept = Object.entries(host.env).filter(([name]) =>
    /^(PATH|DISPLAY|XAUTHORITY)$/.test(name),
  );
  return { ...Object.fromEntries(kept), HOME: folder, SHELL: '/bin/sh', LANG: 'C.UTF-8' };
}
