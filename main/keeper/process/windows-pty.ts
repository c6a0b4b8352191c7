import nodePty from 'node-pty';
import type { Launch } from '../api';
import type { PtyChild } from './child';

/** A process on ConPTY, which has pipes and no descriptor to own, through node-pty's public API. */
export function spawnWindowsPty(
  { program, args, cwd, env }: Launch,
  cols: number,
  rows: number,
  onOutput: (bytes: Uint8Array) => void,
): PtyChild {
  const pty = nodePty.spawn(program, args, { cwd, env, cols, rows, useConptyDll: true });
  let isRunning = true;
  pty.onData((text) => onOutput(Buffer.from(text)));
  const write = (bytes: Uint8Array): void => {
    if (isRunning) pty.write(Buffer.from(bytes));
  };
  return {
    get pid() {
      return pty.pid;
    },
    ended: new Promise((resolve) => {
      pty.onExit(({ exitCode }) => {
        isRunning = false;
        resolve({ code: exitCode, stderr: '' });
      });
    }),
    write,
    reply: write,
    resize: (newCols, newRows) => {
      // ConPTY repaints at each call, and has no size in pixels.
      if (isRunning && (newCols !== pty.cols || newRows !== pty.rows)) pty.resize(newCols, newRows);
    },
    stop: async () => {
      if (isRunning) pty.kill();
    },
  };
}
