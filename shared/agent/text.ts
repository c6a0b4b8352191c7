import type { AgentItem, AgentState } from './events';
import { changeTitle } from './change-title';
import { OBSTACLE_TEXT } from './obstacles';
import { waitingText } from './request-text';
import { visible } from './visible';

export { changeTitle, visible };

const ESCAPE_SEQUENCES = new RegExp(
  String.raw`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])`,
  'g',
);
const CONTROLS = /[^\P{Cc}\n\t]/gu;

/** A program's output without its colours and control characters. */
export function plain(output: string): string {
  return output.replace(ESCAPE_SEQUENCES, '').replace(CONTROLS, '');
}

/** How an item ended, when there is anything to say. */
export function outcomeOf(item: AgentItem): string | null {
  if (item.kind === 'command' && item.exitCode !== null) return `exit ${item.exitCode}`;
  if (item.kind === 'user' && item.state === 'failed') return 'not delivered';
  return item.state === 'done' || item.state === 'running' ? null : item.state;
}

/** The transcript as `muntin read` prints it. */
export function transcriptText(state: AgentState): string {
  const blocks = [
    ...state.items.map((item) => {
      const [text, outcome] = [itemText(item), outcomeOf(item)];
      return text && lines(text, outcome && `[${outcome}]`);
    }),
    ...state.approvals.map(waitingText),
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
