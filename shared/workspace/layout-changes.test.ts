import { expect, test } from 'vitest';
import { addTab, emptyLayout, focusPane, splitPane, withoutPane } from './layout';
import { changesSince, withChanges } from './layout-changes';
import { addWindow } from './windows';

const three = ['a', 'b', 'c'].reduce(
  (layout, id) => addTab(layout, 'w', `tab-${id}`, id),
  emptyLayout('w'),
);

test.each([
  ['a split', splitPane(three, 'b', 'right', 'd'), ['tab-b']],
  ['a new tab', addTab(three, 'w', 'tab-d', 'd'), ['tab-d']],
  ['a new window', addWindow(three, 'v', 'tab-d', 'd'), ['tab-d']],
  ['a closing', withoutPane(three, 'a'), []],
  ['a change of focus', focusPane(three, 'a'), ['tab-a']],
])('%s sends only the tabs that it touches, and gives the same layout', (_, next, sent) => {
  const changes = structuredClone(changesSince(three, next));
  const whole = changes.windows.flatMap(({ tabs }) => tabs.flatMap((tab) => tab.id ?? []));
  expect(whole).toEqual(sent);
  expect(withChanges(structuredClone(three), changes)).toEqual(next);
});

test('changes to another layout are refused', () => {
  expect(() => withChanges(emptyLayout('w'), changesSince(three, three))).toThrow('lacks');
});
