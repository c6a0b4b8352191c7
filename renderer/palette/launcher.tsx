import './launcher.css';
import { CirclePause, Columns2, PanelTop, Play, Rows2, type LucideIcon } from 'lucide-react';
import { useEffect, useId, useState, type ReactElement } from 'react';
import type { ArgsOf } from '../../shared/commands/command';
import type { MainCommands } from '../../shared/commands/table';
import { messageOf } from '../../shared/errors';
import { agentChoices } from '../../shared/settings/agent-choices';
import { inherit, LOCAL } from '../../shared/workspace/inherit';
import { shortFolder } from '../../shared/workspace/labels';
import { focusedPaneOf } from '../../shared/workspace/layout';
import type { PaneKind } from '../../shared/workspace/pane';
import { runCommand } from '../bridge/connection';
import { thisWindow, useStore } from '../bridge/store';
import { invoke } from '../commands/invoke';
import { showDialog } from '../dialogs/host';
import { KIND_ICONS } from '../workspace/kind-icons';
import { FolderField } from './folder-field';

type Request = ArgsOf<MainCommands['pane.new']>;
type Place = 'tab' | 'right' | 'down';
type Choices<Value> = [value: Value, label: string, Icon: LucideIcon][];

const KINDS: Choices<PaneKind> = [
  ['shell', 'Shell', KIND_ICONS.shell],
  ['command', 'Command', KIND_ICONS.command],
  ['codex', 'Codex', KIND_ICONS.codex],
  ['claude', 'Claude', KIND_ICONS.claude],
];
const OTHER_AGENT: Choices<PaneKind>[number] = ['agent', 'Other', KIND_ICONS.agent];

const PLACES: Choices<Place> = [
  ['tab', 'New tab', PanelTop],
  ['right', 'Right', Columns2],
  ['down', 'Below', Rows2],
];

const STARTS: Choices<'now' | 'held'> = [
  ['now', 'At once', Play],
  ['held', 'On Enter', CirclePause],
];

function startingPoint(
  from: string | undefined,
  wanted?: string,
): { environment: string; folder: string } {
  const { panes, statuses, home } = useStore.getState();
  const pane = panes[from ?? ''];
  const source = pane && { environment: pane.environment, cwd: statuses[pane.id]?.cwd };
  const { environment, cwd = '~' } = inherit(source, wanted);
  return { environment, folder: environment === LOCAL ? shortFolder(cwd, home) : cwd };
}

export async function openLauncher(): Promise<void> {
  const request = await showDialog<Request>(
    { label: 'New pane', className: 'question' },
    (close) => <Launcher onClose={close} />,
  );
  if (request) invoke('pane.new', request);
}

function Launcher({ onClose }: { onClose: (request?: Request) => void }): ReactElement {
  const id = useId();
  const from = useStore((store) => focusedPaneOf(thisWindow(store)));
  const [kind, setKind] = useState<PaneKind>('shell');
  const agents = agentChoices(useStore((store) => store.settings));
  const kinds = agents.some((each) => each.kind === 'agent') ? [...KINDS, OTHER_AGENT] : KINDS;
  const profiles = agents.filter((each) => each.kind === kind);
  const [chosen, setChosen] = useState(() => useStore.getState().settings.agents.default);
  const agent = profiles.find(({ name }) => name === chosen) ?? profiles[0];
  const [commandLine, setCommandLine] = useState('');
  const [hold, setHold] = useState(false);
  const [folder, setFolder] = useState(() => startingPoint(from).folder);
  const [environments, setEnvironments] = useState<{ id: string; label: string }[]>([]);
  const [environment, setEnvironment] = useState(() => startingPoint(from).environment);
  const [place, setPlace] = useState<Place>('tab');
  const [fault, setFault] = useState<string | null>(null);

  useEffect(() => {
    runCommand('environment.list', {}).then(setEnvironments, (error) => setFault(messageOf(error)));
  }, []);

  async function submit(): Promise<void> {
    if (kind === 'command' && commandLine.trim() === '') throw new Error('type the command to run');
    onClose({
      kind,
      profile: agent?.profile,
      commandLine: kind === 'command' ? commandLine : undefined,
      hold: kind === 'command' && hold,
      cwd: environment === LOCAL ? await runCommand('folder.resolve', { typed: folder }) : folder,
      environments: [environment],
      beside: from && place !== 'tab' ? { pane: from, side: place } : undefined,
    });
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit().catch((error) => setFault(messageOf(error)));
      }}
    >
      <h2>New pane</h2>
      <div className="launcher">
        <Segments label="Kind" choices={kinds} value={kind} onChange={setKind} isFirst />
        {kind === 'command' && (
          <>
            <label htmlFor={`${id}-command`}>Command</label>
            <input
              id={`${id}-command`}
              className="field launcher-command"
              placeholder="npm test"
              value={commandLine}
              onChange={({ target }) => setCommandLine(target.value)}
            />
          </>
        )}
        {profiles.some(({ profile }) => profile !== undefined) && (
          <>
            <label htmlFor={`${id}-profile`}>Profile</label>
            <select
              id={`${id}-profile`}
              className="field"
              value={agent?.name}
              onChange={({ target }) => setChosen(target.value)}
            >
              {profiles.map(({ name, profile }) => (
                <option key={name} value={name}>
                  {profile ?? 'Default'}
                </option>
              ))}
            </select>
          </>
        )}
        <FolderField value={folder} onChange={setFolder} />
        <label htmlFor={`${id}-environment`}>Runs on</label>
        <select
          id={`${id}-environment`}
          className="field"
          value={environment}
          onChange={({ target }) => {
            setEnvironment(target.value);
            setFolder(startingPoint(from, target.value).folder);
          }}
        >
          {environments.map((each) => (
            <option key={each.id} value={each.id}>
              {each.label}
            </option>
          ))}
        </select>
        {from && <Segments label="Place" choices={PLACES} value={place} onChange={setPlace} />}
        {kind === 'command' && (
          <Segments
            label="Starts"
            choices={STARTS}
            value={hold ? 'held' : 'now'}
            onChange={(value) => setHold(value === 'held')}
          />
        )}
      </div>
      {fault && (
        <p className="launcher-fault" role="alert">
          {fault}
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={() => onClose()}>
          Cancel
        </button>
        <button type="submit" className="button primary">
          Open <kbd>Enter</kbd>
        </button>
      </footer>
    </form>
  );
}

function Segments<Value extends string>(props: {
  label: string;
  choices: Choices<Value>;
  value: Value;
  onChange: (value: Value) => void;
  isFirst?: boolean;
}): ReactElement {
  const { label, choices, value, onChange, isFirst } = props;
  return (
    <>
      <span aria-hidden>{label}</span>
      <div className="segments" role="radiogroup" aria-label={label}>
        {choices.map(([each, text, Icon]) => (
          <label key={each}>
            <input
              type="radio"
              name={label}
              checked={each === value}
              data-autofocus={(isFirst && each === value) || undefined}
              onChange={() => onChange(each)}
            />
            <Icon size={14} aria-hidden />
            {text}
          </label>
        ))}
      </div>
    </>
  );
}
