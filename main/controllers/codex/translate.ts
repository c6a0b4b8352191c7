// Codex's items, approvals and errors, in the shared vocabulary.
import { fullText, isImage } from '../../../shared/agent/attachments';
import type { AgentItem, Approval, FileChange, QueuedMessage } from '../../../shared/agent/events';
import type { UserInput } from './generated';
import { itemSchema, type AnyItem, type ApprovalRequest } from './protocol';

const STATES = {
  inProgress: 'running',
  completed: 'done',
  failed: 'failed',
  declined: 'declined',
} as const;

/** The text names every attachment, and the model is also shown those that are pictures. */
export function toInput(message: QueuedMessage): UserInput[] {
  const images = message.attachments?.filter(isImage) ?? [];
  return [
    { type: 'text', text: fullText(message), text_elements: [] },
    ...images.map((path) => ({ type: 'localImage' as const, path })),
    ...(message.skills ?? []).map((skill) => ({ type: 'skill' as const, ...skill })),
  ];
}

/** `phase` is for the items that carry no status of their own. */
export function toItem(raw: AnyItem, phase: 'running' | 'done'): AgentItem {
  const item = itemSchema.safeParse(raw).data;
  const { id } = raw;
  switch (item?.type) {
    case 'userMessage': {
      const text = item.content
        .filter((part) => part.type !== 'localImage' && part.type !== 'skill')
        .map((part) => part.text ?? `[${part.type}]`)
        .join('\n');
      return { kind: 'user', id: item.clientId ?? id, state: 'done', text };
    }
    case 'agentMessage':
      return { kind: 'answer', id, state: phase, text: item.text };
    case 'reasoning':
      return { kind: 'reasoning', id, state: phase, text: item.summary.join('\n\n') };
    case 'commandExecution':
      return {
        kind: 'command',
        id,
        state: STATES[item.status],
        command: item.command,
        cwd: item.cwd,
        output: item.aggregatedOutput ?? '',
        exitCode: item.status === 'declined' ? null : (item.exitCode ?? null),
      };
    case 'fileChange': {
      const changes = item.changes.map(({ path, kind, diff }) => ({
        path,
        action: kind.type,
        movedTo: kind.move_path ?? null,
        diff: toDiff(kind.type, diff),
      }));
      return { kind: 'files', id, state: STATES[item.status], changes };
    }
    case undefined: {
      const words = raw.type.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
      return { kind: 'notice', id, state: 'done', level: 'info', text: `Codex: ${words}` };
    }
  }
}

/** Codex gives hunks for an update, but the bare content for a whole file. */
function toDiff(action: FileChange['action'], content: string): string {
  if (content === '') return '';
  const lines = content.replace(/\n$/, '').split('\n');
  const sign = { add: '+', delete: '-', update: '' }[action];
  return lines.map((line) => sign + line).join('\n');
}

/** `item` is what the request is about: a request to change files does not repeat the changes. */
export function toApproval(
  id: string,
  request: ApprovalRequest,
  item: AgentItem | undefined,
  place: { environmentId: string; cwd: string },
): Approval {
  const common = { id, item: request.params.itemId, reason: request.params.reason ?? null };
  if (request.method === 'item/fileChange/requestApproval') {
    const { grantRoot } = request.params;
    return {
      ...common,
      kind: 'files',
      changes: item?.kind === 'files' ? item.changes : [],
      environment: place.environmentId,
      cwd: place.cwd,
      grants: grantRoot ? [`Writing under ${grantRoot} for the rest of the conversation`] : [],
    };
  }
  const { params } = request;
  const { networkApprovalContext: network, additionalPermissions: more } = params;
  const known = item?.kind === 'command' ? item : undefined;
  return {
    ...common,
    kind: 'command',
    command: params.command ?? known?.command ?? '',
    environment: params.environmentId ?? place.environmentId,
    cwd: params.cwd ?? known?.cwd ?? place.cwd,
    grants: [
      params.kind === 'writeStdin' && 'Input to a command that is already running',
      network && `Network access to ${network.host} (${network.protocol})`,
      Boolean(more) && `More permissions: ${JSON.stringify(more)}`,
    ].filter((grant) => typeof grant === 'string'),
  };
}
