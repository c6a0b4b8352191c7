import { expect, test } from 'vitest';
import { DEFAULT_APPEARANCE } from '../../../shared/terminal/appearance';
import { Mirror } from './mirror';

test('a snapshot restores the text', () => {
  const make = () =>
    new Mirror({
      cols: 10,
      rows: 3,
      scrollback: 10,
      appearance: DEFAULT_APPEARANCE,
      onReply() {},
      onTitle() {},
      onCwd() {},
    });
  const [mirror, restored] = [make(), make()];
  mirror.write(Buffer.from('one\r\n\x1b[31m😀 two and three\r\nfour\r\n$ '));
  restored.write(mirror.snapshot('full'));
  expect(restored.text('history')).toBe('one\n😀 two and three\nfour\n$');
});
