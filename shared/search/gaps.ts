import type { Gap } from './query';

const MAX_TOLD = 3;

/** A line for each of the latest, and one for the rest. */
export function describeGaps(
  gaps: Gap[],
  describe: (gap: Gap) => { pane: string; time: string },
): string[] {
  const told = gaps.slice(0, MAX_TOLD).map((gap) => {
    const { pane, time } = describe(gap);
    return `search skipped ${gap.what}, in ${pane}, from ${time}`;
  });
  const rest = gaps.length - told.length;
  if (rest === 0) return told;
  return [
    ...told,
    `search has ${rest} earlier ${rest === 1 ? 'gap' : 'gaps'} too; a filter shows those that apply`,
  ];
}
