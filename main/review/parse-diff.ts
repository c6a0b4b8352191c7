import type { ChangedFile } from '../../shared/review/review';

const CHANGES: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted', R: 'renamed' };
const NO_MODE = '000000';

/** Each file's hunks, in order. A change of type comes as two parts under one heading. */
function hunksIn(patch: string): string[] {
  const all: string[] = [];
  let previous = '';
  for (const part of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const [heading = ''] = part.split('\n', 1);
    const start = part.indexOf('\n@@ ');
    const hunks = start < 0 ? '' : part.slice(start + 1).replace(/\n$/, '');
    all.push(heading === previous ? [all.pop(), hunks].filter(Boolean).join('\n') : hunks);
    previous = heading;
  }
  return all;
}

/**
 * Reads `git diff -z --raw --numstat --patch`. Names come from the records, where nothing is quoted.
 * Files beyond the end of a patch that was cut are `large`.
 */
export function parseDiff(output: string, isCut: boolean): ChangedFile[] {
  const end = output.indexOf('\0\0');
  const fields = (end < 0 ? output : output.slice(0, end)).split('\0').toReversed();
  const files = new Map<string, ChangedFile>();
  for (let record = fields.pop(); record; record = fields.pop()) {
    if (record.startsWith(':')) {
      const [before = '', after = '', , , status = ''] = record.slice(1).split(' ');
      const change = CHANGES[status.charAt(0)] ?? 'modified';
      const from = change === 'renamed' ? fields.pop() : undefined;
      const path = fields.pop() ?? '';
      const file: ChangedFile = { path, change, added: 0, removed: 0, hunks: '' };
      if (from !== undefined) file.from = from;
      if (before !== after && ![before, after].includes(NO_MODE)) file.modes = [before, after];
      files.set(path, file);
    } else {
      const [added, removed, ...name] = record.split('\t');
      const file = files.get(name.join('\t') || (fields.splice(-2)[0] ?? ''));
      if (file && added === '-') file.withheld = 'binary';
      else if (file) [file.added, file.removed] = [Number(added), Number(removed)];
    }
  }
  const hunks = hunksIn(end < 0 ? '' : output.slice(end + 2));
  if (isCut) hunks.pop();
  return [...files.values()].map((file, index) => {
    file.hunks = hunks[index] ?? '';
    if (index >= hunks.length && file.added + file.removed > 0) file.withheld = 'large';
    return file;
  });
}
