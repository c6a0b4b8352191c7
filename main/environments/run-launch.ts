import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Launch } from '../keeper/api';

export interface RunOptions {
  input?: string | Uint8Array;
  signal?: AbortSignal | undefined;
  /** The command is ended once it has printed more. */
  maxBytes?: number;
}

export interface RunResult {
  /** Null when it was ended. */
  code: number | null;
  stdout: Buffer;
  stderr: string;
  isCut: boolean;
}

export const MAX_BYTES = 32 * 1024 * 1024;
const MAX_STDERR = 8192;

/** Runs a program to its end. An abort ends it, with what it started, and rejects. */
export async function runLaunch(launch: Launch, options: RunOptions = {}): Promise<RunResult> {
  const { program, args, cwd, env } = launch;
  const { input, signal, maxBytes = MAX_BYTES } = options;
  signal?.throwIfAborted();
  // Detached, it cannot ask for a password on the terminal that the app was started from.
  const detached = process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env, detached, windowsHide: true });
  const end = (): void => endGroup(child);
  const chunks: Buffer[] = [];
  let length = 0;
  let stderr = '';
  child.stdout.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) end();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-MAX_STDERR);
  });
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(input);
  signal?.addEventListener('abort', end);
  await once(child, 'close').finally(() => signal?.removeEventListener('abort', end));
  signal?.throwIfAborted();
  const stdout = Buffer.concat(chunks).subarray(0, maxBytes);
  return { code: child.exitCode, stdout, stderr, isCut: length > maxBytes };
}

function endGroup(child: ChildProcess): void {
  // A shared ssh connection holds these too, so they might never close.
  child.stdout?.destroy();
  child.stderr?.destroy();
  try {
    if (process.platform === 'win32' || child.pid === undefined) child.kill();
    else process.kill(-child.pid, 'SIGKILL');
  } catch {
    // Nothing is left of it.
  }
}
