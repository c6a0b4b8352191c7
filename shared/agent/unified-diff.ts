const CONTEXT = 3;

/** Beyond this many pairs of lines, what differs is shown as replaced whole. */
const MAX_PAIRS = 4_000_000;

/** Each with its line end, so that a change to the last one shows. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function signed(sign: string, lines: string[]): string[] {
  return lines.map((line) => sign + line);
}

/** Keeps the longest run of lines that both have in order. */
function align(old: string[], now: string[]): string[] {
  if (old.length * now.length > MAX_PAIRS) return [...signed('-', old), ...signed('+', now)];
  const width = now.length + 1;
  const table = new Uint16Array((old.length + 1) * width);
  const common = (i: number, j: number): number => table[i * width + j] ?? 0;
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = now.length - 1; j >= 0; j--) {
      table[i * width + j] =
        old[i] === now[j] ? common(i + 1, j + 1) + 1 : Math.max(common(i + 1, j), common(i, j + 1));
    }
  }
  const lines: string[] = [];
  let [i, j] = [0, 0];
  while (i < old.length && j < now.length) {
    if (old[i] === now[j]) {
      lines.push(` ${old[i++]}`);
      j++;
    } else lines.push(common(i + 1, j) >= common(i, j + 1) ? `-${old[i++]}` : `+${now[j++]}`);
  }
  return [...lines, ...signed('-', old.slice(i)), ...signed('+', now.slice(j))];
}

function compare(old: string[], now: string[]): string[] {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    ...signed(' ', old.slice(0, head)),
    ...align(old.slice(head, old.length - tail), now.slice(head, now.length - tail)),
    ...signed(' ', old.slice(old.length - tail)),
  ];
}

/** The hunks that turn one text into the other, as a `FileChange` holds them. */
export function unifiedDiff(before: string, after: string): string {
  const lines = compare(linesOf(before), linesOf(after));
  const hunks: { old: number; now: number; lines: string[] }[] = [];
  let [old, now, lastShown] = [1, 1, -2];
  for (const [at, line] of lines.entries()) {
    const near = lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1);
    if (near.some((other) => !other.startsWith(' '))) {
      if (lastShown !== at - 1) hunks.push({ old, now, lines: [] });
      hunks.at(-1)?.lines.push(line.replace(/\n$/, ''));
      lastShown = at;
    }
    if (!line.startsWith('+')) old++;
    if (!line.startsWith('-')) now++;
  }
  return hunks
    .map((hunk) => {
      const without = (sign: string): number =>
        hunk.lines.filter((line) => !line.startsWith(sign)).length;
      const head = `@@ -${hunk.old},${without('+')} +${hunk.now},${without('-')} @@`;
      return `${head}\n${hunk.lines.join('\n')}`;
    })
    .join('\n');
}
