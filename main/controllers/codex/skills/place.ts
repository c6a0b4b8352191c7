/** A selected environment, as skills, search and attachments need it. */
export interface Place {
  environment: string;
  cwd: string;
  /** Why it cannot be used now, to follow its name. Null when it is ready. */
  obstacle: string | null;
}

export function primaryOf(places: Place[]): Place | undefined {
  return places.find(({ obstacle }) => obstacle === null);
}
