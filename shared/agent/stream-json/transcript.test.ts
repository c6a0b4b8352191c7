import { expect, test } from 'vitest';
import { StreamTranscript } from './transcript';

function itemsOf(hasEnded: boolean, ...events: unknown[]) {
  const transcript = new StreamTranscript();
  for (const event of events)
    transcript.take(typeof event === 'string' ? event : JSON.stringify(event));
  return transcript.items(hasEnded);
}

const from = (type: string, ...content: unknown[]) => ({ type, message: { content } });
const part = (delta: object) => ({ type: 'stream_event', event: { delta } });

test('a whole message replaces its parts', () => {
  const parts = [part({ text: 'He' }), part({ text: 'l' })];
  expect(itemsOf(false, ...parts)).toMatchObject([{ text: 'Hel', state: 'running' }]);
  expect(itemsOf(true, ...parts)).toMatchObject([{ text: 'Hel', state: 'interrupted' }]);
  expect(itemsOf(true, ...parts, from('assistant', { type: 'text', text: 'Hello' }))).toMatchObject(
    [{ kind: 'answer', text: 'Hello', state: 'done' }],
  );
});

test('each result goes to its own call', () => {
  const edit = { file_path: '/a', old_string: 'x', new_string: 'y\nz' };
  const items = itemsOf(
    true,
    from('assistant', { type: 'tool_use', id: '1', name: 'Edit', input: edit }),
    from('assistant', { type: 'tool_use', id: '2', name: 'Grep', input: {} }),
    from('user', {
      type: 'tool_result',
      tool_use_id: '2',
      content: [{ type: 'image' }, { type: 'text', text: 'hit' }],
    }),
    from('user', { type: 'tool_result', tool_use_id: '1', content: 'Refused', is_error: true }),
  );
  expect(items).toMatchObject([
    { kind: 'files', state: 'failed', changes: [{ diff: '-x\n+y\n+z' }] },
    { kind: 'tool', state: 'done', output: 'hit' },
    { kind: 'notice', text: 'Refused' },
  ]);
});

test('a failure of the API is an error, told once, though its subtype is success', () => {
  const result = { type: 'result', subtype: 'success', is_error: true, result: 'API Error' };
  expect(
    itemsOf(true, from('assistant', { type: 'text', text: 'API Error' }), result),
  ).toMatchObject([{ kind: 'notice', level: 'error', text: 'API Error' }]);
});

test('broken lines, unknown events and a subagent’s talk are passed over', () => {
  const child = { ...from('assistant', { type: 'text', text: 'a' }), parent_tool_use_id: '1' };
  expect(itemsOf(true, '{"type":', 'null', { type: 'later' }, { type: 'user' }, child)).toEqual([]);
});
