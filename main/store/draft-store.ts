import { draftSchema, EMPTY_DRAFT, type Draft } from '../../shared/agent/draft';
import { isPrivatePane } from './private-panes';
import type { Sql } from './sql';

/** Kept in memory only. */
const privateDrafts = new Map<string, Draft>();

/** Each pane's unsent message. A row goes when its pane is forgotten. */
export class DraftStore {
  constructor(private readonly database: Sql) {}

  read(pane: string): Draft {
    const unstored = privateDrafts.get(pane);
    if (unstored) return unstored;
    const row = this.database
      .prepare<[string], { json: string }>('SELECT json FROM agent_drafts WHERE pane = ?')
      .get(pane);
    return row ? draftSchema.parse(JSON.parse(row.json)) : EMPTY_DRAFT;
  }

  /** A pane that has just closed still takes its last keys; one that is forgotten takes none. */
  write(pane: string, draft: Draft): void {
    if (isPrivatePane(this.database, pane)) return void privateDrafts.set(pane, draft);
    this.database
      .prepare('REPLACE INTO agent_drafts (pane, json) SELECT id, ? FROM panes WHERE id = ?')
      .run(JSON.stringify(draft), pane);
  }
}
