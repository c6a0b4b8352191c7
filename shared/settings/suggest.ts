import { FIELDS } from './fields';

/** Insertions, deletions and replacements between two words. */
function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let down = 0; down < from.length; down++) {
    const next = [down + 1];
    for (let across = 0; across < to.length; across++) {
      const replace = (row[across] ?? 0) + (from[down] === to[across] ? 0 : 1);
      next.push(Math.min(replace, (row[across + 1] ?? 0) + 1, (next[across] ?? 0) + 1));
    }
    row = next;
  }
  return row[to.length] ?? 0;
}

const plain = (key: string): string => key.toLowerCase().replace(/[^a-z0-9]/g, '');

/** The setting or group that an unknown key was most likely meant to be, as a dotted key. */
export function suggestKey(path: string[], siblings: string[]): string | undefined {
  const name = plain(path.at(-1) ?? '');
  const whole = plain(path.join(''));
  const keys = [...FIELDS.keys()];
  const candidates = [
    ...siblings.map((sibling) => ({
      key: [...path.slice(0, -1), sibling].join('.'),
      off: distance(name, plain(sibling)),
    })),
    // `fontSize` for `font.size`, and a setting put in the wrong group.
    ...keys.map((key) => ({ key, off: distance(whole, plain(key)) })),
    ...keys
      .filter((key) => plain(key.split('.').at(-1) ?? '') === name)
      .map((key) => ({ key, off: 1 })),
  ];
  const [best] = candidates.toSorted((a, b) => a.off - b.off);
  return best && best.off <= (name.length > 3 ? 2 : 1) ? best.key : undefined;
}
