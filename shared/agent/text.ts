import type { AgentItem, AgentState, Approval, FileChange } from './events';
import { OBSTACLE_TEXT } from './obstacles';

const ESCAPE_SEQUENCES = new RegExp(
  String.raw`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])`,
  'g',
);
const CONTROLS = /[^\P{Cc}\n\t]/gu;
/** Control characters, and the invisible ones that can reorder or hide text. */
const UNSEEN = /[^\P{Cc}\n\t]|\p{Cf}/gu;

/** A program's output without its colours and control characters. */
export function plain(output: string): string {
  return output.replace(ESCAPE_SEQUENCES, '').replace(CONTROLS, '');
}

/** Spells out what would not show, for text that the user is asked to approve. */
export function visible(text: string): string {
  return text.replace(UNSEEN, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

const ACTIONS = { add: 'Add', delete: 'Delete', update: 'Edit' } as const;

export function changeTitle({ action, path, movedTo }: FileChange): string {
  return visible(movedTo === null ? `${ACTIONS[action]} ${path}` : `Move ${path} to ${movedTo}`);
}

/** How an item ended, when there is anything to say. */
export function outcomeOf(item: AgentItem): string | null {
  if (item.kind === 'command' && item.exitCode !== null) return `exit ${item.exitCode}`;
  if (item.kind === 'user' && item.state === 'failed') return 'not delivered';
  return item.state === 'done' || item.state === 'running' ? null : item.state;
}

/** One line, with the whole command. */
export function summaryOf(approval: Approval): string {
  const subject =
    approval.kind === 'command'
      ? `Run ${approval.command}`
      : approval.changes.map(changeTitle).join(', ') || 'Change files';
  const where = `${subject} (in ${approval.cwd} on ${approval.environment})`;
  return visible([where, ...approval.grants].join('; ')).replaceAll('\n', '\\n');
}

/** The transcript as `muntin read` prints it. */
export function transcriptText(state: AgentState): string {
  const blocks = [
    ...state.items.map((item) => {
      const [text, outcome] = [itemText(item), outcomeOf(item)];
      return text && lines(text, outcome && `[${outcome}]`);
    }),
    ...state.approvals.map((approval) =>
      lines(`Waiting for approval ${approval.id}: ${summaryOf(approval)}`, approval.reason),
    ),
    ...state.queue.map(({ text }) => `[${state.held ? 'held' : 'queued'}] ${text}`),
    state.obstacle && OBSTACLE_TEXT[state.obstacle],
    state.reconnecting && `Reconnecting to the model provider: ${state.reconnecting}`,
  ];
  return plain(blocks.filter(Boolean).join('\n\n'));
}

function itemText(item: AgentItem): string {
  switch (item.kind) {
    case 'user':
      return `> ${item.text.trimEnd().replaceAll('\n', '\n> ')}`;
    case 'answer':
    case 'reasoning':
      return item.text;
    case 'command':
      return lines(`$ ${visible(item.command)}`, item.output);
    case 'files':
      return lines(...item.changes.flatMap((change) => [changeTitle(change), change.diff]));
    case 'notice':
      return item.level === 'error' ? `Error: ${item.text}` : item.text;
  }
}

function lines(...parts: (string | null)[]): string {
  return parts
    .map((part) => part?.trimEnd())
    .filter(Boolean)
    .join('\n');
}
