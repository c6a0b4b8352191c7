import { diffLines, type DiffLine } from '../agent/diff';
import { fenced } from '../fenced';
import type { ChangedFile, Changes, Comment } from './review';

const SIGNS = { added: '+', removed: '-', same: ' ', gap: '@' };

export function quoteOf({ kind, text }: DiffLine): string {
  return SIGNS[kind] + text;
}

export function numberOf({ before, after }: DiffLine): number {
  return after ?? before ?? 0;
}

/** Committing an added line makes it context, and it is the same line still. */
function isQuoted(line: DiffLine | undefined, quote: string): boolean {
  if (!line || line.kind === 'gap') return false;
  return line.text === quote.slice(1) && (line.kind === 'removed') === quote.startsWith('-');
}

/** The index of the last line that a comment is about, wherever that has moved; -1 if it is gone. */
export function anchorOf({ quote, line }: Comment, lines: DiffLine[]): number {
  let [best, least] = [-1, Infinity];
  for (const [index, candidate] of lines.entries()) {
    const distance = Math.abs(numberOf(candidate) - line);
    const first = index + 1 - quote.length;
    if (distance < least && quote.every((each, at) => isQuoted(lines[first + at], each))) {
      [best, least] = [index, distance];
    }
  }
  return best;
}

/** The change that a comment is about. Of a file's two, it is the later one that has its lines. */
export function ownerOf(comment: Comment, files: ChangedFile[]): ChangedFile | undefined {
  const named = files.filter(({ path }) => path === comment.path);
  if (named.length === 0) return files.find(({ from }) => from === comment.path);
  const hasLines = ({ hunks }: ChangedFile): boolean => anchorOf(comment, diffLines(hunks)) >= 0;
  return (named.length > 1 ? named.findLast(hasLines) : undefined) ?? named.at(-1);
}

function placeOf(comment: Comment, changes: Changes): string {
  const file = ownerOf(comment, changes.files);
  const lines = diffLines(file?.hunks ?? '');
  const found = lines[anchorOf(comment, lines)];
  const last = found ? numberOf(found) : comment.line;
  const isOld = comment.quote.at(-1)?.startsWith('-');
  const span = comment.quote.filter((each) => !each.startsWith(isOld ? '+' : '-')).length;
  const range = span > 1 ? `${last - span + 1}-${last}` : last;
  const since = found || file?.withheld ? '' : ' (these lines have changed since)';
  const isStaged = changes.files.some(
    (other) => other !== file && other.stage === 'rest' && other.path === file?.path,
  );
  const version = isOld ? ' in the old version' : isStaged ? ' in the staged version' : '';
  return `${file?.path ?? comment.path}:${range}${version}${since}`;
}

/** All the comments as one message, with the lines' numbers as they are now. */
export function messageFor(comments: Comment[], changes: Changes): string {
  const parts = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map((comment) => {
      const quote = fenced(comment.quote.join('\n'), 'diff');
      return `${placeOf(comment, changes)}\n${quote}\n${comment.text}`;
    });
  return [`Please address my review of the changes in ${changes.root}.`, ...parts].join('\n\n');
}
