// Files of another machine. Each function asks that machine, and none looks at this one's disk.
import path from 'node:path';
import type { Environment } from '../environments/environment';
import { absolutely, askFar, fieldsOf, type Question } from './ask-far';

/** The absolute path of each name that is a file there, and null for the others. */
export async function findFarFiles(
  environment: Environment,
  names: string[],
  question: Question,
): Promise<(string | null)[]> {
  const script = `for file; do ${absolutely('file')}; [ -f "$file" ] || file=; printf '%s\\000' "$file"; done`;
  const args = names.map((name) => (name.includes('\0') ? '' : name));
  const found = fieldsOf(await askFar(environment, script, { ...question, args }));
  return names.map((_, index) => found[index]?.replaceAll(/\/(\.\/)+/g, '/') || null);
}

const READ = `file=$1; ${absolutely('file')}
[ -e "$file" ] || exit 0
[ -f "$file" ] || fail 'it is not a file'
[ -r "$file" ] || fail 'the file cannot be read'
[ $(wc -c <"$file") -le $(($2 * 1048576)) ] || fail "the file is over $2 MiB"
printf +; cat "$file"`;

/** Null for a file that is not there. */
export async function readFarFile(
  environment: Environment,
  file: string,
  maxMib: number,
): Promise<Buffer | null> {
  const answer = await askFar(environment, READ, { args: [file, String(maxMib)] });
  return answer.length === 0 ? null : answer.subarray(1);
}

const COPY = `umask 077
folder=$(mktemp -d "\${TMPDIR:-/tmp}/muntin-XXXXXXXXXX") || exit
cat >"$folder/$1" && [ $(wc -c <"$folder/$1") -eq "$2" ] || { rm -rf "$folder"; fail 'the copy is not whole'; }
printf %s "$folder/$1"`;

/** Puts a file in a new private temporary folder there, and gives its path. */
export async function copyToFar(
  environment: Environment,
  name: string,
  input: Uint8Array,
): Promise<string> {
  const args = [path.posix.basename(name), String(input.length)];
  return String(await askFar(environment, COPY, { args, input }));
}

const HEAD = `cd -P . || exit
folder=$PWD
while :; do
  git=$folder/.git
  if [ -f "$git" ]; then
    IFS= read -r named <"$git"
    named=\${named#gitdir: }
    case $named in /*) git=$named ;; *) git=$folder/$named ;; esac
  fi
  [ -f "$git/HEAD" ] && exec head -c 4096 "$git/HEAD"
  [ -n "$folder" ] || exit 0
  folder=\${folder%/*}
done`;

/** The text of git's HEAD for a folder; empty outside a repository. As here, it runs no git. */
export async function readFarHead(environment: Environment, question: Question): Promise<string> {
  return String(await askFar(environment, HEAD, question)).trim();
}
