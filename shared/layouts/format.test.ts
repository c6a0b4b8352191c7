import { expect, test } from 'vitest';
import { commandLine } from './commands';
import { formatLayout, parseLayout } from './format';

const withLayout = (layout) => `{\n"version": 1,\n"layout": ${layout}\n}`;

test('a layout reads back as it was written, and as an editor may leave it', () => {
  const layout = {
    version: 1 as const,
    name: 'dev "ü"',
    layout: {
      row: [{ size: 60 }, { size: 40, column: [{ command: ['a', 'b, c'] }, { folder: 'x' }] }],
    },
  };
  const text = formatLayout(layout);
  expect(parseLayout(text)).toEqual(layout);
  expect(
    parseLayout(`\uFEFF// note\n${text}`.replaceAll('\n', '\r\n').replace('"]', '",]')),
  ).toEqual(layout);
});

test.each([
  ['', 'the file is empty'],
  ['{\n"version": 1\n"layout": {}}', 'line 3: not JSON: comma expected'],
  ['{"version": 2, "tabs": []}', 'needs a newer Muntin'],
  [withLayout('{"command": "npm test"}'), 'line 3: layout.command: must be a list of words'],
  [
    withLayout('{"row": [{},\n{"comand": []}]}'),
    'line 4: layout.row[1]: Unrecognized key: "comand"',
  ],
  [withLayout('{"kind": "command"}'), 'needs a "command"'],
  [withLayout('{"kind": "shell", "command": ["ls"]}'), 'is for a command pane'],
  [withLayout('{"row": [{}], "command": ["ls"]}'), 'a "row" cannot have "command"'],
  [withLayout(`{"row": [${'{},'.repeat(65)}]}`), 'it has 65 panes'],
])('%j is refused with its cause', (text, cause) => {
  expect(() => parseLayout(text)).toThrow(cause);
});

test('a command is shown with every word and character visible', () => {
  expect(commandLine(['rm', '', 'a b', "it's", 'x\ny', '\u202egpj', 'a\u00a0b'])).toBe(
    String.raw`rm '' 'a b' "it's" "x\ny" "\u{202e}gpj" "a\u{a0}b"`,
  );
});
