// What an agent shows of its work, beyond messages, commands and edits.
import { counted } from '../counted';
import type { AgentItem, FileChange } from './events';

interface Step {
  text: string;
  state: 'pending' | 'active' | 'done';
}

export type WorkItem =
  /** A plan to agree on, in Markdown. */
  | { kind: 'plan'; text: string }
  | { kind: 'checklist'; explanation: string | null; steps: Step[] }
  | { kind: 'tool'; name: string; input: string; output: string; durationMs: number | null }
  | { kind: 'search'; action: 'search' | 'open'; text: string }
  /** `path` is null while there is no file. */
  | { kind: 'image'; action: 'view' | 'generate'; path: string | null; caption: string | null }
  /** All that one turn changed. */
  | { kind: 'turn-diff'; changes: FileChange[] }
  | { kind: 'compaction' }
  /** `text` is what is under review, or at the end what was found. */
  | { kind: 'review'; phase: 'start' | 'end'; text: string };

/** The picture files that an item shows. */
export function imagesOf(item: AgentItem): string[] {
  if (item.kind === 'user') return item.images ?? [];
  return item.kind === 'image' && item.path !== null ? [item.path] : [];
}

/** The words that introduce an item, in the pane and in its text. */
export function headingOf(item: AgentItem & WorkItem): string {
  const isRunning = item.state === 'running';
  switch (item.kind) {
    case 'plan':
      return 'Proposed plan';
    case 'checklist':
      return 'Plan';
    case 'tool':
      return item.name;
    case 'search':
      if (item.action === 'open') return isRunning ? 'Opening' : 'Opened';
      return isRunning ? 'Searching the web' : 'Searched the web';
    case 'image':
      if (item.action === 'view') return 'Viewed an image';
      return item.state === 'done' ? 'Generated an image' : 'Generating an image';
    case 'turn-diff':
      return `This turn changed ${counted(item.changes.length, 'file')}`;
    case 'compaction':
      return item.state === 'done' ? 'Context compacted' : 'Compacting the context';
    case 'review':
      return item.phase === 'start' ? `Review started: ${item.text}` : 'Review finished';
  }
}

export function durationText(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
