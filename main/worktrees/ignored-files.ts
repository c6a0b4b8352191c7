import { foldersAbove, type Listing } from './disk';

const INSTALLED =
  /(^|\/)(node_modules|\.venv|\.tox|__pycache__|\.turbo|\.gradle|\.(pytest|mypy|ruff)_cache)\/?$/;
const BUILT = /(^|\/)(dist|target|coverage|\.next)\/$/;
const LEFT_OVER = /(^|\/)\.DS_Store$|\.(pyc|o|class|tsbuildinfo)$/;
/** At the top of a build's folder, what a person is likelier to have put there than the build. */
const HAND_MADE = /^(\.env.*|.*\.(md|patch|diff|pem|key|db|sqlite3?)|(notes|todo)(\..*)?)$/i;

export interface Ignored {
  /** What an install or a build makes again. */
  products: string[];
  /** Any other may be the only copy. */
  ignored: string[];
}

/** Tells the ignored files that can go from those that may be work. */
export function sortIgnored(disk: Listing, names: string[]): Ignored {
  const isProduct = (name: string): boolean =>
    [INSTALLED, BUILT, LEFT_OVER].some((each) => each.test(name));
  // A rule such as `*` in `.venv/.gitignore` has git name what is in the folder, not the folder.
  const productOf = (name: string): string | undefined =>
    [...foldersAbove(name).filter((each) => INSTALLED.test(each)), name].find(isProduct);
  const built = new Set(names.filter((name) => BUILT.test(name)));
  const strays = [...disk.keys()].filter((name) => {
    const start = name.lastIndexOf('/') + 1;
    return built.has(name.slice(0, start)) && HAND_MADE.test(name.slice(start));
  });
  return {
    products: [...new Set(names.flatMap((name) => productOf(name) ?? []))],
    ignored: [...names.filter((name) => !productOf(name)), ...strays],
  };
}
