import type { Page } from '@playwright/test';

/** One figure. The report has a table for each `table`, and takes the median of each cell. */
export interface Reading {
  table: string;
  row: string;
  value: number;
}

/** Runs once in each round, in each peer's window. */
export type Measure = (page: Page) => Promise<Reading[]>;
