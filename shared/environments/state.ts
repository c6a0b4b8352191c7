export type EnvironmentKind = 'local' | 'ssh' | 'wsl' | 'command' | 'execServer';

export interface EnvironmentInfo {
  shell: string;
  home: string;
  os: string;
  tempFolders: string[];
}

export type EnvironmentState =
  | { kind: 'starting' }
  | { kind: 'ready'; info: EnvironmentInfo }
  | { kind: 'failed'; reason: string };

/** A row of `muntin env ls --json`. Scripts rely on these fields: add, never change. */
export interface EnvironmentListing {
  id: string;
  kind: EnvironmentKind;
  /** `idle` is one that nothing has tried to reach. */
  state: EnvironmentState['kind'] | 'idle';
  error: string | null;
  label: string;
  info: EnvironmentInfo | null;
}
