import { expect, test } from 'vitest';
import { fullText } from './attachments';
import { EMPTY_DRAFT, remainderOf } from './draft';
import { historyOf, recalled } from './history';

const user = (text, attachments = []) => ({ kind: 'user', text: fullText({ text, attachments }) });

test('the history has what was typed, sent or queued, without repeats', () => {
  const items = [user('a'), { kind: 'answer', text: 'x' }, user('a', ['/f']), user('', ['/g'])];
  expect(historyOf({ items, queue: [{ text: 'b' }] })).toEqual(['a', 'b']);
});

test('the draft waits beyond the newest message', () => {
  const [draft, history] = [{ ...EMPTY_DRAFT, text: 'mine' }, ['a']];
  const back = recalled(draft, history, -1);
  expect(back.text).toBe('a');
  expect(recalled(back, history, -1)).toBeNull();
  expect(recalled(back, history, 1)).toEqual(draft);
  expect(remainderOf(back)).toEqual(draft);
});
