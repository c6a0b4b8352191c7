/** A row of `muntin doctor --json`. Scripts rely on these fields: add, never change. */
export interface Finding {
  subject: string;
  /** A `note` is something missing that Muntin can do without. */
  verdict: 'ok' | 'note' | 'fault';
  detail: string;
  /** What to do about it. */
  remedy: string | null;
}

export function sound(subject: string, detail: string): Finding {
  return { subject, verdict: 'ok', detail, remedy: null };
}

export function note(subject: string, detail: string, remedy: string): Finding {
  return { subject, verdict: 'note', detail, remedy };
}

export function fault(subject: string, detail: string, remedy: string): Finding {
  return { subject, verdict: 'fault', detail, remedy };
}
