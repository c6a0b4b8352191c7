import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { codexPane, echoes } from './testing/codex-pane';

test('the search for the last of a burst of keys is never cut short by an earlier one', async () => {
  const pane = await codexPane(echoes);
  writeFileSync(path.join(pane.cwd, 'zebra notes.md'), '');
  await pane.controller.start();
  const word = 'zebranotes';
  for (let round = 0; round < 40; round++) {
    const burst = Array.from(word, (_, end) =>
      pane.controller.lookup.files(word.slice(0, end + 1)),
    );
    expect((await Promise.all(burst)).at(-1)).toMatchObject([{ path: 'zebra notes.md' }]);
  }
});
