import type { Check, Figure, Measure } from './measures/measure';
import { muntin } from './peers/muntin';
import type { Peer } from './peers/peer';
import { median } from './statistics';

export interface Sample {
  measure: Measure;
  peer: Peer;
  row: string;
  value: number;
}

/** Markdown: every target with its verdict, and then each measure's figures. */
export function formatReport(measures: Measure[], samples: Sample[]): string {
  const samplesOf = (measure: Measure): Sample[] =>
    samples.filter((sample) => sample.measure === measure);
  const verdicts = measures.flatMap((measure) => {
    const figure: Figure = (row, peer = muntin) => median(valuesOf(samplesOf(measure), row, peer));
    return measure.targets.map((target) => {
      const checks = target.checks(figure);
      return [target.title, target.goal, checks.map(formatCheck).join('; '), verdictOf(checks)];
    });
  });
  return [
    formatTable([['Measure', 'Target', 'Result', 'Verdict'], ...verdicts]),
    ...measures
      .filter((measure) => samplesOf(measure).length > 0)
      .map((measure) => formatFigures(measure, samplesOf(measure))),
  ].join('\n\n');
}

/** A figure that is missing never counts as met. */
function verdictOf(checks: Check[]): string {
  const made = checks.filter(({ value }) => Number.isFinite(value));
  if (made.some(({ value, holds }) => !holds(value))) return '**missed**';
  return made.length === checks.length ? 'met' : 'not measured';
}

function formatCheck({ value, unit }: Check): string {
  return `${Number.isFinite(value) ? formatNumber(value) : '?'}${unit}`;
}

function formatFigures({ title, peers }: Measure, samples: Sample[]): string {
  const measured = peers.filter((peer) => samples.some((sample) => sample.peer === peer));
  const others = measured.filter((peer) => peer !== muntin);
  const ratio = (row: string, other: Peer): string => {
    const value = median(valuesOf(samples, row, muntin)) / median(valuesOf(samples, row, other));
    return Number.isFinite(value) ? value.toFixed(2) : '';
  };
  return formatTable([
    [title, ...measured.map(({ name }) => name), ...others.map(({ name }) => `÷ ${name}`)],
    ...[...new Set(samples.map(({ row }) => row))].map((row) => [
      row,
      ...measured.map((peer) => formatSpread(valuesOf(samples, row, peer))),
      ...others.map((other) => ratio(row, other)),
    ]),
  ]);
}

function valuesOf(samples: Sample[], row: string, peer: Peer): number[] {
  return samples.filter((each) => each.row === row && each.peer === peer).map(({ value }) => value);
}

function formatSpread(values: number[]): string {
  if (values.length < 2) return values.map(formatNumber).join('');
  const [low, high] = [Math.min(...values), Math.max(...values)].map(formatNumber);
  return `${formatNumber(median(values))} (${low}–${high})`;
}

function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 100) return value.toFixed(0);
  return value.toFixed(size >= 10 ? 1 : 2);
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
