import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../../shared/errors';

// Only Linux has /proc. Elsewhere these functions find nothing, unless they say otherwise.

const DELETED = / \(deleted\)$/;

/** A process can end, or belong to another user, at any moment. */
function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** Null for a zombie too: in a container there may be no init to reap it. */
function groupOfLiving(pid: number): number | null {
  const stat = orNull(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  if (!stat) return null;
  // The name comes before these fields, and may hold spaces and brackets of its own.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, group, threads] = [fields[0], Number(fields[2]), Number(fields[17])];
  // The first thread can be a zombie while others still hold the process's files and locks.
  return (state === 'Z' || state === 'X') && threads <= 1 ? null : group;
}

export function listPids(): number[] {
  return (orNull(() => readdirSync('/proc')) ?? []).map(Number).filter(Number.isInteger);
}

/** Works everywhere. A negative number names a process group. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') return false;
  }
  if (process.platform !== 'linux') return true;
  if (pid > 0) return groupOfLiving(pid) !== null;
  return listPids().some((member) => groupOfLiving(member) === -pid);
}

export function ignoresHangUp(pid: number): boolean {
  const status = orNull(() => readFileSync(`/proc/${pid}/status`, 'latin1')) ?? '';
  // A mask in hexadecimal, whose lowest bit is SIGHUP.
  return /^SigIgn:\s*\w*[13579bdf]$/m.test(status);
}

/** Still names a PTY after its master has closed, which deletes the device. */
export function stdinOf(pid: number): string | null {
  return orNull(() => readlinkSync(`/proc/${pid}/fd/0`).replace(DELETED, ''));
}

export function folderOf(pid: number): string | null {
  const folder = orNull(() => readlinkSync(`/proc/${pid}/cwd`));
  return folder === null || DELETED.test(folder) ? null : folder;
}

/** Works on macOS too. */
export function nameOf(pid: number): string | null {
  const name = orNull(() =>
    process.platform === 'linux'
      ? readFileSync(`/proc/${pid}/comm`, 'utf8')
      : path.basename(
          execFileSync('/bin/ps', ['-o', 'comm=', '-p', String(pid)], { encoding: 'utf8' }),
        ),
  );
  return name?.trim() || null;
}
