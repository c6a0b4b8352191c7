import { expect, test } from 'vitest';
import { activityOf } from './activity';
import { EMPTY_AGENT, MAX_LIVE_OUTPUT, reduceAgent } from './reduce';

const after = (...events) => events.reduce(reduceAgent, EMPTY_AGENT);
const answer = (state, text) => ({ type: 'item', item: { kind: 'answer', id: 'a', state, text } });
const delta = (text) => ({ type: 'delta', id: 'a', text });
const queued = { type: 'queued', message: { id: 'm', text: 'hi', sent: false } };

test('live events that history has overtaken change nothing', () => {
  const { items } = after(answer('done', 'whole'), answer('running', ''), delta('wh'));
  expect(items).toEqual([answer('done', 'whole').item]);
});

test('a command that prints for ever keeps the end of its output', () => {
  const item = { kind: 'command', id: 'a', state: 'running', output: '' };
  const { items } = after({ type: 'item', item }, delta('x'.repeat(MAX_LIVE_OUTPUT)), delta('end'));
  expect(items[0].output).toHaveLength(MAX_LIVE_OUTPUT);
  expect(items[0].output.slice(-4)).toBe('xend');
  expect(items[0].output.slice(0, 31)).toBe('[earlier output was not kept]\nx');
});

test('queued messages are work unless they are held or the agent is blocked', () => {
  expect(activityOf(after(queued), 'idle')).toBe('working');
  expect(activityOf(after(queued, { type: 'held', held: true }), 'idle')).toBe('idle');
  expect(activityOf(after(queued, { type: 'asked', approval: {} }), 'idle')).toBe('blocked');
});

test('a turn that has been seen is not done again', () => {
  const state = after({ type: 'turn', turn: { kind: 'ended', id: 't', outcome: 'completed' } });
  expect(activityOf(state, 'working')).toBe('done');
  expect(activityOf(state, 'idle')).toBe('idle');
});
