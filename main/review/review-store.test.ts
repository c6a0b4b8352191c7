import { expect, test } from 'vitest';
import { openDatabase } from '../store/database';
import { eraseConversation } from '../store/private-panes';
import { WorkspaceStore } from '../store/workspace-store';
import { newPane } from '../workspace/open-pane';
import { ReviewStore } from './review-store';

test('a review that is made private keeps what it holds, but not in the database', () => {
  const database = openDatabase(':memory:');
  const panes = new WorkspaceStore(database);
  const { pane, status } = newPane({ kind: 'review' });
  const review = new ReviewStore(database, pane.id);
  const holds = () => database.serialize().includes('hush');
  panes.save({ put: [{ pane, status }] });
  review.change(() => ({ expanded: ['hush.txt'] }));
  expect(holds()).toBe(true);

  panes.save({ put: [{ pane: { ...pane, private: true }, status }] });
  review.change(() => ({}));
  eraseConversation(database, pane.id);
  database.exec('VACUUM');
  review.change(({ expanded }) => ({ expanded: [...expanded, 'hush.md'] }));
  expect(review.read().expanded).toEqual(['hush.txt', 'hush.md']);
  expect(holds()).toBe(false);
});
