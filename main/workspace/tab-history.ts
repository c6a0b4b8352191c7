import type { WindowLayout } from '../../shared/workspace/layout';
import type { Workspace } from './workspace';

/** The order in which each window's tabs were last in front. */
export class TabHistory {
  private order = new Map<string, string[]>();

  constructor(private readonly workspace: Workspace) {
    this.note();
    workspace.on('change', () => this.note());
  }

  /** The tab used before the active one, or failing that its neighbour. */
  previous(window: WindowLayout): string | undefined {
    return this.order.get(window.id)?.[1];
  }

  private note(): void {
    this.order = new Map(
      this.workspace.layout.windows.map(({ id, tabs, activeTab }) => {
        const present = new Set(tabs.map((tab) => tab.id));
        const byUse = new Set([activeTab ?? '', ...(this.order.get(id) ?? []), ...present]);
        return [id, [...byUse].filter((tab) => present.has(tab))];
      }),
    );
  }
}
