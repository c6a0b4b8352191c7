import type { Tab } from './layout';
import type { Pane } from './pane';
import { mainProcess, type PaneStatus } from './status';

/** What to call a pane: its name, else its program's title, else what it runs. */
export function paneLabel(pane: Pane, status: PaneStatus): string {
  const [, flag, line, ...more] = pane.argv;
  const words = flag === '-c' && line && more.length === 0 ? line : pane.argv.join(' ');
  const command = pane.commandLine ?? words;
  const fallback = {
    shell: 'Shell',
    command,
    codex: 'Codex',
    claude: 'Claude',
    review: 'Review',
    agent: pane.profile ?? 'Agent',
  }[pane.kind];
  return pane.name ?? tellingTitle(status) ?? runningProgram(status) ?? fallback;
}

export function runningProgram({ process, shell }: PaneStatus): string | null {
  return process.kind === 'running' ? (shell?.program ?? null) : null;
}

const REMOTE_SHELLS = new Set(['ssh', 'mosh-client', 'et', 'docker', 'podman', 'kubectl']);

/** The title, unless it only repeats the folder, or names a command that may be over in a blink. */
function tellingTitle({ title, cwd, shell }: PaneStatus): string | null {
  if (!title || (shell?.isRunning && shell.program === null)) return null;
  // Prompts often put `user@host:` first. Behind `ssh`, that is worth showing.
  const folder =
    shell?.program && REMOTE_SHELLS.has(shell.program)
      ? title
      : title.replace(/^[^\s@:]+@[^\s:]+: ?/, '');
  const isFolder = folder === cwd || (/^~(\/|$)/.test(folder) && cwd.endsWith(folder.slice(1)));
  return isFolder ? null : title;
}

/** What to call a tab: its name, else what its focused pane is called, or a plain shell's folder. */
export function tabLabel(
  { name, recent }: Tab,
  {
    panes,
    statuses,
    home,
  }: { home: string; panes: Record<string, Pane>; statuses: Record<string, PaneStatus> },
): string {
  // Else every agent's tab would be called "Review" while its work is read.
  const focused = recent.find((id) => panes[id]?.kind !== 'review') ?? recent[0] ?? '';
  const [pane, status] = [panes[focused], statuses[focused]];
  if (name !== undefined || !pane || !status) return name ?? '';
  const isPlainShell =
    pane.kind === 'shell' && pane.name === null && !tellingTitle(status) && !runningProgram(status);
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
  'held',
] as const;
export type Badge = (typeof BADGES)[number];

/** Success, and the signals by which a user ends a process: hang-up, Ctrl+C and terminate. */
const NO_FAILURE = [null, 0, 129, 130, 143];

function badgeOf(status: PaneStatus): Badge | null {
  const { activity } = status;
  const process = mainProcess(status);
  const hasFailed =
    process.kind === 'exited' && (activity === 'error' || !NO_FAILURE.includes(process.code));
  if (hasFailed) return 'error';
  if (process.kind === 'exited' && process.cause === 'held') return 'held';
  if (process.kind !== 'running') return process.kind;
  return activity === 'idle' ? null : activity;
}

/** A shell that runs an editor, or a command that is over at once, is not worth a mark on its tab. */
export function isQuietWork({ activity, shell, report }: PaneStatus): boolean {
  if (report?.state === 'working') return false;
  return activity === 'working' && !!shell && (shell.isFullScreen || shell.program === null);
}

/** Whether seeing the pane ends its state. An agent's `error` stays until it is mended. */
export function isNews({ kind }: Pane, { process, activity, report }: PaneStatus): boolean {
  if (activity === 'error' && report) return report.isLeftOver === true;
  return (
    activity === 'done' || (activity === 'error' && kind === 'shell' && process.kind === 'running')
  );
}

export function mostUrgent(statuses: PaneStatus[]): Badge | null {
  const present = new Set(statuses.map(badgeOf));
  return BADGES.find((badge) => present.has(badge)) ?? null;
}
