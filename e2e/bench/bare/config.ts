import type { Look } from '../peers/peer';

/** The variable that carries a `BareConfig`, as JSON, to the bare terminal. */
export const CONFIG_VARIABLE = 'BARE_TERMINAL';

export interface BareConfig extends Look {
  shell: string;
  scrollback: number;
}
