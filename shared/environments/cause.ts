/** Begins a line in which one of Muntin's scripts says why it gives up. */
export const CAUSE_PREFIX = 'muntin: ';

/** Why a connection ended: its last line, unless a script said why before a logout had its say. */
export function causeIn(lines: string[]): string {
  const own = lines.findLast((line) => line.startsWith(CAUSE_PREFIX));
  return own?.slice(CAUSE_PREFIX.length) ?? lines.at(-1) ?? '';
}
