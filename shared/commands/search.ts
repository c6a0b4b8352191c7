import { z } from 'zod';
import { placeSchema, querySchema, type Found, type Passage } from '../search/query';
import { command, noArgs, onPane, returns } from './command';
import { hasPane } from './situation';

export const searchCommands = {
  'search.find': command({ args: querySchema, result: returns<Found & { open: string[] }>() }),
  /** `reach` is roughly how many characters to give on each side. */
  'search.passage': command({
    args: z.object({ pane: z.string(), place: placeSchema, reach: z.int().min(1).max(8_000_000) }),
    result: returns<Passage>(),
    from: ['window'],
  }),
  'search.clearPane': command({
    title: 'Clear this pane’s search history…',
    group: 'Pane',
    when: hasPane,
    args: onPane,
  }),
  'search.clearAll': command({ title: 'Clear all search history…', group: 'App', args: noArgs }),
  'pane.newPrivate': command({ title: 'New private shell', group: 'Tab', args: noArgs }),
  'pane.makePrivate': command({
    title: 'Make this pane private…',
    group: 'Pane',
    when: ({ pane }) => pane !== undefined && !pane.private,
    args: onPane,
  }),
};

export const searchViewCommands = {
  'search.open': command({
    title: 'Search everything…',
    group: 'Edit',
    key: 'Mod+S',
    args: noArgs,
  }),
};
