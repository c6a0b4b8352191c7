import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../shared/errors';
import { emptyLayout, withoutPane, type Layout } from '../../shared/workspace/layout';
import type { Pane } from '../../shared/workspace/pane';
import type { PaneStatus } from '../../shared/workspace/status';
import { log } from '../platform/log';
import type { StoredPane, WorkspaceStore } from '../store/workspace-store';
import { newId } from './ids';

interface WorkspaceEvents {
  /** The layout or the set of panes. */
  change: [];
  status: [pane: string];
}

/** The layout and the panes as plain data. Each change is stored before anyone hears of it. */
export class Workspace extends EventEmitter<WorkspaceEvents> {
  private current: Layout;
  private readonly entries: Map<string, StoredPane>;
  private readonly closed = new Set<string>();

  constructor(private readonly store: WorkspaceStore) {
    super();
    // Each `muntin wait` listens, and there is no telling how many.
    this.setMaxListeners(0);
    this.current = store.loadLayout() ?? emptyLayout(newId());
    this.entries = new Map(store.loadPanes().map((entry) => [entry.pane.id, entry]));
  }

  get layout(): Layout {
    return this.current;
  }

  panes(): Pane[] {
    return [...this.entries.values()].map((entry) => entry.pane);
  }

  has(id: string): boolean {
    return this.entries.has(id);
  }

  pane(id: string): Pane {
    return this.entry(id).pane;
  }

  status(id: string): PaneStatus {
    return this.entry(id).status;
  }

  /** By id, or by a name that only one pane has. */
  find(reference: string): Pane {
    if (this.has(reference)) return this.pane(reference);
    const named = this.panes().filter((pane) => pane.name === reference);
    if (named.length > 1) {
      const ids = named.map((pane) => pane.id).join(', ');
      throw new UserError(`several panes are named "${reference}"; use an id: ${ids}`);
    }
    return named[0] ?? this.pane(reference);
  }

  /** Whether this id or name means a pane that has closed since main started, and no open one. */
  wasClosed(reference: string): boolean {
    return this.closed.has(reference) && !this.panes().some((pane) => pane.name === reference);
  }

  arrange(layout: Layout): void {
    if (isDeepStrictEqual(layout, this.current)) return;
    this.store.save({ layout });
    this.current = layout;
    this.emit('change');
  }

  /** `layout` is the one that holds the new pane. */
  add(entry: StoredPane, layout: Layout): void {
    this.store.save({ layout, put: [entry] });
    this.entries.set(entry.pane.id, entry);
    this.current = layout;
    this.emit('change');
  }

  remove(id: string): void {
    const { name } = this.pane(id);
    const layout = withoutPane(this.current, id);
    this.store.save({ layout, remove: [id] });
    this.closed.add(id).add(name ?? id);
    this.entries.delete(id);
    this.current = layout;
    this.emit('change');
  }

  report(id: string, change: Partial<PaneStatus>): void {
    const before = this.entries.get(id);
    if (!before) return;
    const entry = { ...before, status: { ...before.status, ...change } };
    if (isDeepStrictEqual(entry.status, before.status)) return;
    this.entries.set(id, entry);
    // Programs animate their titles, and the keeper remembers those anyway.
    if (!isDeepStrictEqual({ ...entry.status, title: before.status.title }, before.status)) {
      try {
        this.store.save({ put: [entry] });
      } catch (error) {
        // What a process did is true whether or not it could be stored.
        log(`cannot store the status of pane ${id}`, error);
      }
    }
    this.emit('status', id);
  }

  private entry(id: string): StoredPane {
    const entry = this.entries.get(id);
    if (entry) return entry;
    throw new UserError(this.closed.has(id) ? `pane "${id}" was closed` : `no pane "${id}"`);
  }
}
