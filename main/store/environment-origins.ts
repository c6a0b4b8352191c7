import { z } from 'zod';
import type { Sql } from './sql';

const rowSchema = z.object({ source: z.string() }).optional();

/** For each environment that was used, the source that defined it then. */
export class EnvironmentOrigins {
  constructor(private readonly database: Sql) {}

  get(codexHome: string, id: string): string | undefined {
    const query = 'SELECT source FROM environment_origins WHERE codex_home = ? AND id = ?';
    return rowSchema.parse(this.database.prepare(query).get(codexHome, id))?.source;
  }

  set(codexHome: string, id: string, source: string): void {
    this.database
      .prepare('REPLACE INTO environment_origins VALUES (?, ?, ?)')
      .run(codexHome, id, source);
  }
}
