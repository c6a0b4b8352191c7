import { z } from 'zod';

/** No process can be given a NUL, and one here would keep every pane from starting. */
export const processText = z.string().regex(/^[^\u0000]*$/, 'must not hold a NUL character');

export const variables = z.record(
  z.string().regex(/^[^=]+$/, 'cannot be the name of a variable'),
  processText,
);
