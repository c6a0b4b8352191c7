import { git, type Machine } from '../git/git';

interface Checkout {
  folder: string;
  branch: string | null;
  /** Its folder was deleted behind git's back. */
  isGone: boolean;
}

export interface Repository {
  /** The main checkout, or a bare repository's own folder. */
  main: string;
  linked: Checkout[];
  /** The top of the checkout that was asked about. */
  top: string;
  /** From `top` to the folder that was asked about, with no last slash. */
  prefix: string;
  mainBranch: string | null;
}

export async function repositoryAt(machine: Machine, cwd: string): Promise<Repository> {
  const where = await git(machine, cwd, ['rev-parse', '--show-toplevel', '--show-prefix']);
  const [top = '', prefix = ''] = where.text.split('\n');
  const { text } = await git(machine, cwd, ['worktree', 'list', '--porcelain']);
  const [main, ...linked] = text.split('\n\n').flatMap((entry): Checkout[] => {
    const folder = /^worktree (.*)/m.exec(entry)?.[1];
    const branch = /^branch refs\/heads\/(.*)/m.exec(entry)?.[1] ?? null;
    return folder === undefined ? [] : [{ folder, branch, isGone: /^prunable/m.test(entry) }];
  });
  return {
    // A submodule's main checkout is listed as its git folder.
    main: main && linked.some(({ folder }) => folder === top) ? main.folder : top,
    mainBranch: main?.branch ?? null,
    linked,
    top,
    prefix: prefix.replace(/\/$/, ''),
  };
}

const turns = new Map<string, Promise<unknown>>();

/** Git locks a repository's config, and fails rather than waits. */
export function inTurn<Result>(
  machine: Machine,
  { main }: Repository,
  task: () => Promise<Result>,
): Promise<Result> {
  const key = JSON.stringify([machine.id, main]);
  const turn = (turns.get(key) ?? Promise.resolve()).then(task, task);
  turns.set(key, turn);
  return turn;
}
