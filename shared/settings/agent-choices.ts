import type { PaneKind } from '../workspace/pane';
import { paneKindOf } from './profiles';
import type { Settings } from './schema';

/** One way to start an agent. `name` is what `agents.default` and `--profile` call it. */
export interface AgentChoice {
  name: string;
  label: string;
  kind: PaneKind;
  profile?: string;
}

export function agentChoices({ agents }: Settings): AgentChoice[] {
  return [
    { name: 'codex', label: 'Codex', kind: 'codex' },
    { name: 'claude', label: 'Claude Code', kind: 'claude' },
    ...Object.entries(agents.profiles).map(([name, profile]) => ({
      name,
      label: name,
      kind: paneKindOf(profile),
      profile: name,
    })),
  ];
}
