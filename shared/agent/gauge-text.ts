// Settings and gauges, in the user's words.
import type { RateLimit, ThreadSettings, Usage } from './thread';

export const SANDBOX_NAMES: Record<ThreadSettings['sandbox'], string> = {
  'read-only': 'Read only',
  'workspace-write': 'Workspace write',
  'danger-full-access': 'Full access',
  external: 'External sandbox',
};

export const APPROVAL_NAMES: Record<ThreadSettings['approval'], string> = {
  untrusted: 'Asks unless trusted',
  'on-request': 'Asks when needed',
  never: 'Never asks',
  custom: 'Custom approvals',
};

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const UNITS = [
  ['y', 365 * 24 * 60],
  ['d', 24 * 60],
  ['h', 60],
] as const;

export const tokenCount = (tokens: number): string => COMPACT.format(tokens);

function duration(minutes: number): string {
  const [unit, size] = UNITS.find(([, each]) => minutes >= each) ?? ['m', 1];
  return `${Math.floor(minutes / size)}${unit}`;
}

export function age(then: number, now: number): string {
  const minutes = (now - then) / 60_000;
  return minutes < 1 ? 'just now' : `${duration(minutes)} ago`;
}

/** In per cent. */
export function contextLeft({ context, window }: Usage): number | null {
  return window ? Math.max(0, Math.round(100 * (1 - context / window))) : null;
}

export function limitText({ usedPercent, minutes }: RateLimit): string {
  const left = Math.max(0, Math.round(100 - usedPercent));
  return `${minutes ? `${duration(minutes)} limit` : 'Limit'} ${left}% left`;
}
