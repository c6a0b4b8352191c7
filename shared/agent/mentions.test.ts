import { expect, test } from 'vitest';
import { skillsNamedIn } from './draft';
import { mentionAt, pathWord, slashCommandIn } from './mentions';

test.each([
  ['see @src/ma', '@', 'src/ma'],
  ['(@"my no', '@', 'my no'],
  ['@node_modules/@types', '@', 'node_modules/@types'],
  ['use\n$demo:dep', '$', 'demo:dep'],
  ['$', '$', ''],
  ['/mo', '/', 'mo'],
])('%j ends in a mention', (text, sign, query) => {
  expect(mentionAt(text, text.length)).toMatchObject({ sign, query });
});

test.each(['me@example.com', 'echo $HOME', 'costs $5', 'US$', '/etc/hosts', 'a /new', '@a b'])(
  '%j ends in none',
  (text) => expect(mentionAt(text, text.length)).toBeNull(),
);

test('a command is a word after a slash at the very start', () => {
  expect(slashCommandIn('/review the\nlocks ')).toEqual({ name: 'review', rest: 'the\nlocks' });
  for (const text of ['/etc/hosts is odd', '/notes.md', ' /new', '// comment']) {
    expect(slashCommandIn(text)).toBeNull();
  }
});

test('a path stays one word', () => {
  expect(['a/b.ts', 'my notes.md', 'a\nb'].map(pathWord)).toEqual([
    'a/b.ts',
    '"my notes.md"',
    '"a\\nb"',
  ]);
});

test('a skill goes with a message only while the text names it', () => {
  const skills = ['ship', 'ship-it', 'lint'].map((name) => ({ name, path: `/${name}` }));
  expect(skillsNamedIn('run $ship-it, then lint', skills)).toEqual([skills[1]]);
});
