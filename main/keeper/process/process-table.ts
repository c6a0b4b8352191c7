import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { codeOf } from '../../../shared/errors';

// Only Linux has /proc. Elsewhere these functions find nothing, unless they say otherwise.

export interface ProcessEntry {
  pid: number;
  group: number;
  session: number;
}

/** A process can end, or belong to another user, at any moment. */
function orNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** Null for a zombie too: in a container there may be no init to reap it. */
function entryOf(pid: number): ProcessEntry | null {
  const stat = orNull(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  if (!stat) return null;
  // The name comes before these fields, and may hold spaces and brackets of its own.
  const [state, , group, session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (state === 'Z' || state === 'X') return null;
  return { pid, group: Number(group), session: Number(session) };
}

export function listProcesses(): ProcessEntry[] {
  return (orNull(() => readdirSync('/proc')) ?? [])
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => entryOf(Number(name)) ?? []);
}

/** Works everywhere. A negative number names a process group. */
export function isAlive(pid: number): boolean {
  if (process.platform === 'linux') {
    return pid > 0 ? entryOf(pid) !== null : listProcesses().some(({ group }) => group === -pid);
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

export function ignoresHangUp(pid: number): boolean {
  const status = orNull(() => readFileSync(`/proc/${pid}/status`, 'latin1')) ?? '';
  // A mask in hexadecimal, whose lowest bit is SIGHUP.
  return /^SigIgn:\s*\w*[13579bdf]$/m.test(status);
}

export function stdinOf(pid: number): string | null {
  return orNull(() => readlinkSync(`/proc/${pid}/fd/0`));
}

export function folderOf(pid: number): string | null {
  const folder = orNull(() => readlinkSync(`/proc/${pid}/cwd`));
  return folder?.endsWith(' (deleted)') ? null : folder;
}
