import type { BusyPane } from '../../shared/commands/closing';
import { commandLine } from '../../shared/layouts/commands';
import type { App } from '../app';

async function doingOf({ workspace, supervisor }: App, id: string): Promise<string | null> {
  const { kind, argv, commandLine: line } = workspace.pane(id);
  const { process, activity, agent, report } = workspace.status(id);
  if (process.kind === 'exited' || kind === 'review') return null;
  if (kind === 'command') return `${line ?? commandLine(argv)} is running`;
  if (kind === 'codex') {
    if (activity === 'blocked') return 'Codex is waiting for your answer';
    return activity === 'working' ? 'Codex is working' : null;
  }
  if (agent?.process.kind === 'running' && report) {
    const name = agent.kind === 'claude' ? 'Claude' : 'The agent';
    if (activity === 'blocked') return `${name} is waiting for your answer`;
    if (activity === 'working') return `${name} is working`;
  }
  const jobs = await supervisor.jobs(id);
  if (jobs.length === 0) return null;
  return `${new Intl.ListFormat('en').format(jobs)} ${jobs.length > 1 ? 'are' : 'is'} running`;
}

/** Those of these panes whose closing would cut something short. */
export async function busyAmong(app: App, panes: string[]): Promise<BusyPane[]> {
  const doings = await Promise.all(panes.map((pane) => doingOf(app, pane)));
  return panes.flatMap((pane, index) => (doings[index] ? [{ pane, doing: doings[index] }] : []));
}
