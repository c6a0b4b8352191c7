import { GROUPS, type Group } from '../commands/command';
import { COMMAND_IDS, commands, type CommandId } from '../commands/table';
import { buildKeymap, keysFor, type Keymap } from './bindings';
import { labelOf } from './stroke';

export interface Entry {
  id: CommandId;
  title: string;
  keys: string[];
}

/** Every titled command with its keys, by group. */
export function listKeys(keymap: Keymap, platform: string): { group: Group; entries: Entry[] }[] {
  return GROUPS.map((group) => ({
    group,
    entries: COMMAND_IDS.flatMap((id) => {
      const { title, group: own } = commands[id];
      const keys = keysFor(keymap, id).map((strokes) => labelOf(strokes, platform));
      return title && own === group ? [{ id, title, keys }] : [];
    }),
  })).filter(({ entries }) => entries.length > 0);
}

function code(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}

function row(cells: string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** The tables of docs/keys.md. */
export function keyTables(): string {
  const mac = buildKeymap({}, 'darwin');
  const tmux = buildKeymap({ keymap: 'tmux' }, 'linux');
  const head = ['Command', 'Id', 'Linux, Windows', 'macOS', 'After the tmux prefix'];
  const cells = ({ id, title, keys }: Entry): string[] => [
    title,
    code(id),
    keys.map(code).join(', '),
    keysFor(mac, id)
      .map((strokes) => code(labelOf(strokes, 'darwin')))
      .join(', '),
    keysFor(tmux, id)
      .filter((strokes) => strokes.length > 1)
      .map((strokes) => code(labelOf(strokes.slice(1), 'linux')))
      .join(', '),
  ];
  return listKeys(buildKeymap({}, 'linux'), 'linux')
    .map(({ group, entries }) =>
      [`### ${group}\n`, ...[head, head.map(() => '-'), ...entries.map(cells)].map(row)].join('\n'),
    )
    .join('\n\n');
}
