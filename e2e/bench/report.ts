import type { Reading } from './measures/measure';

export interface Sample extends Reading {
  peer: string;
}

/** Markdown tables of medians and ranges, with the first peer's ratio to each of the others. */
export function formatReport(samples: Sample[], [subject = '', ...others]: string[]): string {
  const peers = [subject, ...others];
  const tables = distinct(samples.map(({ table }) => table)).map((table) => {
    const own = samples.filter((sample) => sample.table === table);
    const rows = distinct(own.map(({ row }) => row));
    const values = (row: string, peer: string): number[] =>
      own.filter((each) => each.row === row && each.peer === peer).map(({ value }) => value);
    const ratio = (row: string, other: string): number =>
      median(values(row, subject)) / median(values(row, other));

    return formatTable([
      [table, ...peers, ...others.map((other) => `Ratio to ${other}`)],
      ...rows.map((row) => [
        row,
        ...peers.map((peer) => formatSpread(values(row, peer))),
        ...others.map((other) => ratio(row, other).toFixed(2)),
      ]),
      [
        'Geometric mean',
        ...peers.map((peer) =>
          geometricMean(rows.map((row) => median(values(row, peer)))).toFixed(1),
        ),
        ...others.map((other) => geometricMean(rows.map((row) => ratio(row, other))).toFixed(2)),
      ],
    ]);
  });
  return tables.join('\n\n');
}

function formatSpread(values: number[]): string {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return `${median(values).toFixed(1)} (${low.toFixed(1)}–${high.toFixed(1)})`;
}

function formatTable([header = [], ...body]: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(title.length, ...body.map((cells) => cells[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map(
      (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`,
    )
    .join('\n');
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

function geometricMean(values: number[]): number {
  return values.reduce((product, value) => product * value, 1) ** (1 / values.length);
}

function distinct(values: string[]): string[] {
  return [...new Set(values)];
}
