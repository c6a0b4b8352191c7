import { z } from 'zod';
import { paneSchema } from '../../shared/workspace/pane';
import { paneStatusSchema } from '../../shared/workspace/status';
import type { Keeper, KeptPane } from '../keeper/api';
import type { StateDatabase } from '../store/state-database';
import type { Workspace } from './workspace';

const noteSchema = z.object({
  pane: paneSchema,
  /** What the keeper cannot tell by itself. */
  status: paneStatusSchema.pick({
    conversation: true,
    agent: true,
    grants: true,
    typedBy: true,
    isAgentDriven: true,
  }),
  /** False if it was written while the disk took nothing. */
  isSaved: z.boolean(),
});
export type PaneNote = z.infer<typeof noteSchema>;

export function readNote({ note }: KeptPane): PaneNote | undefined {
  try {
    return note === undefined ? undefined : noteSchema.parse(JSON.parse(note));
  } catch {
    return undefined;
  }
}

/** Leaves with the keeper what each pane is, for a main whose database does not know. */
export class PaneNotes {
  private keeper: Keeper | undefined;
  private readonly sent = new Map<string, string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly database: StateDatabase,
  ) {
    workspace.on('change', (ids) => ids.forEach((id) => this.send(id)));
    workspace.on('status', (id) => this.send(id));
    database.on('problems', () => this.sendAll());
  }

  attach(keeper: Keeper): void {
    this.keeper = keeper;
    this.sent.clear();
    this.sendAll();
  }

  private sendAll(): void {
    for (const { id } of this.workspace.panes()) this.send(id);
  }

  private send(id: string): void {
    if (!this.workspace.has(id)) return void this.sent.delete(id);
    const { conversation, agent, grants, typedBy, isAgentDriven } = this.workspace.status(id);
    const note = JSON.stringify({
      pane: this.workspace.pane(id),
      status: { conversation, agent, grants, typedBy, isAgentDriven },
      isSaved: this.database.isSaving,
    } satisfies PaneNote);
    if (this.sent.get(id) === note) return;
    this.sent.set(id, note);
    // A keeper that is older, or has gone, takes none.
    this.keeper?.keepNote(id, note).catch(() => {});
  }
}
