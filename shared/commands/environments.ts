import { z } from 'zod';
import type { EnvironmentListing } from '../environments/state';
import { command, paneReference, returns } from './command';

/** Whose environments.toml counts: that pane's, that Codex profile's, or else the user's. */
const viewpoint = { pane: paneReference.optional(), profile: z.string().optional() };

export const catalogueCommands = {
  'environment.list': command({
    args: z.object({
      ...viewpoint,
      /** Those to try first. */
      check: z.union([z.literal('all'), z.array(z.string())]).default([]),
    }),
    result: returns<EnvironmentListing[]>(),
    destroys: false,
  }),
  /** Where a new Codex pane runs. */
  'environment.defaults': command({
    args: z.object(viewpoint),
    result: returns<string[]>(),
    destroys: false,
  }),
  'environment.ask': command({
    args: z.object({ environment: z.string(), prompt: z.string(), hint: z.string().optional() }),
    result: returns<string>(),
    from: ['cli'],
    destroys: false,
  }),
  'environment.answer': command({
    args: z.object({ question: z.string(), answer: z.string().nullable() }),
    from: ['window'],
    destroys: false,
  }),
};
