import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quotePath } from '../../../shared/terminal/quote-path';

test('bash reads any quoted path back as one word, and no control character is typed', async () => {
  const unit = fc.constantFrom(
    ...Array.from('\'"\\$`!*?~#&;|<>(){}[]= \n\r\t\x03\x1b\x7f\x9bé🙂a1/'),
  );
  const names = await fc.sample(fc.string({ unit, maxLength: 12 }), { seed: 1, numRuns: 500 });
  const paths = names.map((name) => `/${name}`);
  const words = paths.map((path) => quotePath(path, 'linux')).join(' ');
  expect(words).not.toMatch(/\p{Cc}/u);
  const output = execFileSync('/bin/bash', ['--norc', '-c', `printf '%s\\0' ${words}`], {
    env: {},
  });
  expect(output.toString().split('\0').slice(0, -1)).toEqual(paths);
});
