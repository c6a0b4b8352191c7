import type { Tab } from './layout';
import type { Pane } from './pane';
import type { PaneStatus } from './status';

/** What to call a pane: its name, else its program's title, else what it runs. */
export function paneLabel(pane: Pane, status: PaneStatus): string {
  const [, flag, line, ...more] = pane.argv;
  const command = flag === '-c' && line && more.length === 0 ? line : pane.argv.join(' ');
  const fallback = { shell: 'Shell', command, codex: 'Codex' }[pane.kind];
  return pane.name ?? (status.title || fallback);
}

/** What to call a tab: its name, else what its focused pane is called, or a plain shell's folder. */
export function tabLabel(
  { name, recent: [focused = ''] }: Tab,
  {
    panes,
    statuses,
    home,
  }: { home: string; panes: Record<string, Pane>; statuses: Record<string, PaneStatus> },
): string {
  const [pane, status] = [panes[focused], statuses[focused]];
  if (name !== undefined || !pane || !status) return name ?? '';
  const isPlainShell = pane.kind === 'shell' && pane.name === null && !status.title;
  if (!isPlainShell) return paneLabel(pane, status);
  return shortFolder(status.cwd, home).split(/[\\/]/).findLast(Boolean) ?? status.cwd;
}

export function shortFolder(folder: string, home: string): string {
  const isInside = folder === home || folder.startsWith(`${home}/`);
  return home.length > 1 && isInside ? `~${folder.slice(home.length)}` : folder;
}

/** What a pane shows of its state, from the most urgent to the least. */
const BADGES = [
  'blocked',
  'error',
  'disconnected',
  'done',
  'working',
  'starting',
  'exited',
] as const;
export type Badge = (typeof BADGES)[number];

/** Success, and the signals by which a user ends a process: hang-up, Ctrl+C and terminate. */
const NO_FAILURE = [null, 0, 129, 130, 143];

function badgeOf({ process, activity }: PaneStatus): Badge | null {
  const hasFailed =
    process.kind === 'exited' && (activity === 'error' || !NO_FAILURE.includes(process.code));
  if (hasFailed) return 'error';
  if (process.kind !== 'running') return process.kind;
  return activity === 'idle' ? null : activity;
}

export function mostUrgent(statuses: PaneStatus[]): Badge | null {
  const present = new Set(statuses.map(badgeOf));
  return BADGES.find((badge) => present.has(badge)) ?? null;
}
