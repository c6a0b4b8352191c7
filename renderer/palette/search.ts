import fuzzysort from 'fuzzysort';

export interface Searchable {
  title: string;
  detail?: string;
}

export interface Match<Item> {
  item: Item;
  /** The places in the title that the query matched. */
  hits: ReadonlySet<number>;
}

/** More would only be scrolled past, and would slow each key press. */
const MAX_MATCHES = 200;

/** The best first. An empty query keeps the order given. */
export function search<Item extends Searchable>(items: Item[], query: string): Match<Item>[] {
  if (query.trim() === '') return items.map((item) => ({ item, hits: new Set() }));
  return fuzzysort
    .go(query, items, { keys: ['title', 'detail'], limit: MAX_MATCHES, threshold: 0 })
    .map((result) => ({ item: result.obj, hits: new Set(result[0]?.indexes) }));
}
