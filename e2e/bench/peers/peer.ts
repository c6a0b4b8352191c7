import { _electron, type ElectronApplication, type Page } from '@playwright/test';

export const SHELL = '/bin/sh';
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
}

/** An open window in which SHELL has the keyboard. */
export interface Session {
  page: Page;
  close(): Promise<void>;
}

/** A terminal to measure. `folder` is empty, and is removed afterwards. */
export interface Peer {
  name: string;
  open(host: Host, folder: string, look: Look): Promise<Session>;
}

/** WebGL is off for every peer, since only the DOM renderer lets the page read what it shows. */
export function launchElectron(
  host: Host,
  args: string[],
  env: Record<string, string>,
): Promise<ElectronApplication> {
  return _electron.launch({
    executablePath: host.runtime,
    args: [...args, ...host.flags, '--disable-gpu', '--disable-3d-apis'],
    env: { ...host.env, ...env },
  });
}
