import { expect, test } from 'vitest';
import { changesIn, countsOf, diffLines } from './diff';

test('lines are numbered from their hunks', () => {
  const lines = diffLines('@@ -3,2 +3,3 @@\n a\n-b\n+c\n+d\n@@ -9 +10 @@\n-e\n+f');
  expect(lines.map(({ before = '', after = '' }) => `${before}/${after}`).join(' ')).toBe(
    '3/3 4/ /4 /5 / 9/ /10',
  );
});

test('a diff splits into files, whatever their lines look like', () => {
  const changes = changesIn(
    [
      'diff --git a/my file b/my file\ndeleted file mode 100644\n--- a/my file\n+++ /dev/null',
      '@@ -1,2 +0,0 @@\n--- a/other\n-diff --git a/x b/x',
      'diff --git a/old b/new\n--- a/old\n+++ b/new\n@@ -1 +1 @@\n-a\n+b',
      'diff --git a/empty b/empty\nnew file mode 100644\n',
    ].join('\n'),
  );
  expect(changes).toMatchObject([
    { path: 'my file', action: 'delete', movedTo: null },
    { path: 'old', action: 'update', movedTo: 'new' },
    { path: 'empty', action: 'add', diff: '' },
  ]);
  expect(countsOf(changes)).toEqual({ added: 1, removed: 3 });
});
