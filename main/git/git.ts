import { UserError } from '../../shared/errors';
import type { Environment } from '../environments/environment';
import type { RunOptions, RunResult } from '../environments/run-launch';
import type { Variables } from '../platform/variables';

/** Where git runs. */
export type Machine = Pick<Environment, 'id' | 'run'>;

export interface GitOptions extends RunOptions {
  /** Exit codes other than 0 that are an answer, not a failure. */
  allow?: number[];
  /** Lets the repository's hooks run: only for what the user asked for, such as a commit. */
  hooks?: boolean;
  env?: Variables;
  /** Each as `name=value`, over git's config. */
  settings?: string[];
}

export interface GitResult extends RunResult {
  /** `stdout` as UTF-8, without its last newline. */
  text: string;
}

const VARIABLES = {
  GIT_TERMINAL_PROMPT: '0',
  // Looking must not take the index's lock from an agent at work.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_LAZY_FETCH: '1',
  LC_ALL: 'C',
};
const SETTINGS = ['core.fsmonitor=false', 'core.quotePath=false', 'color.ui=false'];
const NO_HOOKS = ['core.hooksPath=/dev/null', 'log.showSignature=false'];
const DIFFING = new Set(['diff', 'diff-index', 'diff-files', 'diff-tree', 'log', 'show']);
/** These pass changed files through the `clean` filter that the repository names. */
const FILTERING = new Set(['status', 'diff', 'diff-index', 'diff-files', 'ls-files']);

/**
 * Runs the system's git in a folder of an environment. `args` starts with the subcommand. Unless
 * `hooks` is set, no hook, monitor, pager or diff driver runs, and looking runs no filter that the
 * repository itself defines.
 */
export async function git(
  machine: Machine,
  cwd: string,
  args: string[],
  { allow = [], hooks = false, env, settings: own = [], ...limits }: GitOptions = {},
): Promise<GitResult> {
  const [verb = '', ...rest] = args;
  const settings = [...SETTINGS, ...own, ...(hooks ? [] : NO_HOOKS)].flatMap((each) => [
    '-c',
    each,
  ]);
  const plain = DIFFING.has(verb) ? ['--no-ext-diff', '--no-textconv'] : [];
  const filters = FILTERING.has(verb) ? await withoutOwnFilters(machine, cwd, limits.signal) : {};
  // A hook is the user's own program, and expects the usual variables.
  const variables = hooks ? { GIT_TERMINAL_PROMPT: '0' } : VARIABLES;
  const result = await machine.run(
    {
      argv: ['git', '--no-pager', ...settings, verb, ...plain, ...rest],
      cwd,
      env: { ...variables, ...filters, ...env },
    },
    limits,
  );
  if (result.code === 0 || result.isCut || allow.includes(result.code ?? -1)) {
    return { ...result, text: result.stdout.toString().replace(/\n$/, '') };
  }
  throw new UserError(describeFailure(machine.id, cwd, verb, result));
}

/** Variables, since `-c` cannot carry a name with `=` in it. The user's own filters stay. */
export async function withoutOwnFilters(
  machine: Machine,
  cwd: string,
  signal: AbortSignal | undefined,
): Promise<Variables> {
  const query = ['config', '-z', '--show-scope', '--name-only', '--get-regexp', '^filter\\.'];
  const fields = (await git(machine, cwd, query, { allow: [1], signal })).text.split('\0');
  const keys = fields.filter(
    (_, index) => index % 2 === 1 && ['local', 'worktree'].includes(fields[index - 1] ?? ''),
  );
  if (keys.length === 0) return {};
  const pairs = keys.flatMap((key, index): [string, string][] => [
    [`GIT_CONFIG_KEY_${index}`, key],
    [`GIT_CONFIG_VALUE_${index}`, ''],
  ]);
  const drivers = [...new Set(keys.map((key) => key.replace(/\.[^.]*$/, '')))];
  const optional = drivers.flatMap((driver, index): [string, string][] => [
    [`GIT_CONFIG_KEY_${keys.length + index}`, `${driver}.required`],
    [`GIT_CONFIG_VALUE_${keys.length + index}`, 'false'],
  ]);
  const count = String(keys.length + drivers.length);
  return { ...Object.fromEntries([...pairs, ...optional]), GIT_CONFIG_COUNT: count };
}

function describeFailure(id: string, cwd: string, verb: string, result: RunResult): string {
  const said = result.stderr.trim() || result.stdout.toString().trim();
  if (/not a git repository/i.test(said)) return `${cwd} is not in a git repository`;
  if (result.code === 127) return `git is not installed on ${id}`;
  const lines = said.split('\n').filter((line) => line.trim() && !line.startsWith('hint:'));
  const cause = lines.find((line) => /^(fatal|error): /.test(line)) ?? lines.slice(-5).join(' ');
  return `git ${verb} failed: ${cause.replace(/^(fatal|error): /, '') || `exit ${result.code}`}`;
}
