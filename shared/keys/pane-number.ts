/** The panes, counted from one, whose number starts with the digits typed so far. */
export function numbersStartingWith(digits: string, count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1).filter((number) =>
    String(number).startsWith(digits),
  );
}
