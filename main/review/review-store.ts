import { reviewSchema, type Review } from '../../shared/review/review';
import { isPrivatePane } from '../store/private-panes';
import type { Sql } from '../store/sql';

/** Kept in memory only. */
const privateReviews = new Map<string, Review>();

/** Each review pane's comments and choices. A row goes when its pane is forgotten. */
export class ReviewStore {
  constructor(
    private readonly database: Sql,
    private readonly pane: string,
  ) {}

  read(): Review {
    const unstored = privateReviews.get(this.pane);
    if (unstored) return unstored;
    const row = this.database
      .prepare<[string], { json: string }>('SELECT json FROM reviews WHERE pane = ?')
      .get(this.pane);
    return reviewSchema.parse(row ? JSON.parse(row.json) : {});
  }

  change(change: (review: Review) => Partial<Review>): Review {
    const stored = this.read();
    const review = { ...stored, ...change(stored) };
    if (isPrivatePane(this.database, this.pane)) {
      privateReviews.set(this.pane, review);
      return review;
    }
    this.database
      .prepare('REPLACE INTO reviews (pane, json) SELECT id, ? FROM panes WHERE id = ?')
      .run(JSON.stringify(review), this.pane);
    return review;
  }
}
