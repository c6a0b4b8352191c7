import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import nodePty from 'node-pty';
import type { Pixels } from '../../../shared/terminal/image-size';
import type { Launch } from '../api';

/**
 * node-pty's own wrapper loses the end of the output and can write to a reused descriptor, so only
 * its native half is used. That is not public API: the version is pinned, and tests hold it.
 */
interface NativePty {
  fork(
    program: string,
    args: string[],
    env: string[],
    cwd: string,
    cols: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    helper: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  resize(fd: number, cols: number, rows: number, width: number, height: number): void;
}

const { native } = nodePty as unknown as { native: NativePty };
const SAME_USER = -1;

export interface ForkedPty {
  pid: number;
  master: number;
  /** The path of the program's side. */
  device: string;
  exitCode: Promise<number>;
}

export function forkPty(launch: Launch, cols: number, rows: number): ForkedPty {
  let onExit: (code: number) => void;
  const exitCode = new Promise<number>((resolve) => (onExit = resolve));
  const { fd, pid, pty } = native.fork(
    launch.program,
    launch.args,
    Object.entries(launch.env).map(([name, value]) => `${name}=${value}`),
    launch.cwd,
    cols,
    rows,
    SAME_USER,
    SAME_USER,
    true,
    process.platform === 'darwin' ? spawnHelper() : '',
    (code, signal) => onExit(signal ? 128 + signal : code),
  );
  return { pid, master: fd, device: pty, exitCode };
}

export function resizePty(master: number, cols: number, rows: number, cell: Pixels): void {
  // The system keeps each side in 16 bits.
  const side = (pixels: number): number => Math.min(pixels, 0xffff);
  native.resize(master, cols, rows, side(cols * cell.width), side(rows * cell.height));
}

/** macOS starts the program through this, which lies beside the native module. */
function spawnHelper(): string {
  const entry = createRequire(process.argv[1] ?? process.execPath).resolve('node-pty');
  const root = path.dirname(path.dirname(entry)).replace(/\.asar(?=\/)/, '.asar.unpacked');
  const built = path.join(root, 'build/Release/spawn-helper');
  return existsSync(built)
    ? built
    : path.join(root, `prebuilds/darwin-${process.arch}/spawn-helper`);
}
