import path from 'node:path';
import { version } from '../../package.json';

export type Variables = Record<string, string>;

/** Set by Electron, by npm, or by the terminal that the app was started from. */
const NOT_THE_USERS =
  /^(ELECTRON_.*|MUNTIN_.*|npm_.*|INIT_CWD|NODE_ENV|NODE_OPTIONS|CHROME_DESKTOP|ORIGINAL_XDG_CURRENT_DESKTOP|TERM_PROGRAM.*|TERMCAP|TMUX|TMUX_PANE|STY|WINDOW|WINDOWID|COLUMNS|LINES)$/;

/** The app's own variables, less those that would mislead a program in a pane. */
export function inheritedVariables(env: Record<string, string | undefined>): Variables {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value === undefined || NOT_THE_USERS.test(name) ? [] : [[name, value]],
    ),
  );
}

/** Later layers win, and nothing can change who the pane is. */
export function paneVariables(layers: {
  login: Variables;
  settings: Variables;
  pane: Variables;
  identity: Variables;
  /** The folder of this build's `muntin`. */
  bin: string;
}): Variables {
  const variables: Variables = {
    ...layers.login,
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    TERM_PROGRAM: 'Muntin',
    TERM_PROGRAM_VERSION: version,
    ...layers.settings,
    ...layers.pane,
    ...layers.identity,
  };
  if (!variables.LC_ALL && !variables.LC_CTYPE && !variables.LANG) {
    variables.LANG = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  }
  const name = variables.Path === undefined ? 'PATH' : 'Path';
  const others = variables[name]?.split(path.delimiter).filter((folder) => folder !== layers.bin);
  variables[name] = [layers.bin, ...(others ?? [])].join(path.delimiter);
  return variables;
}
