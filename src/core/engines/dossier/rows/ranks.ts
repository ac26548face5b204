import { countLeading } from '../../../collections';

export const HUB_PERCENTILE = 95;

/** Returns a function that gives a value's percentile among these, from 0 to 100. */
export function percentiles(values: Iterable<number>): (value: number) => number {
  const sorted = [...values].sort((a, b) => a - b);
  return (value) =>
    Math.floor((100 * countLeading(sorted, (each) => each < value)) / sorted.length);
}

/** Returns a function that gives a value's place among these. Equal values share the best place. */
export function ranks(
  values: Iterable<number>,
): (value: number) => { rank: number; rank_of: number } {
  const sorted = [...values].sort((a, b) => b - a);
  return (value) => ({
    rank: 1 + countLeading(sorted, (each) => each > value),
    rank_of: sorted.length,
  });
}
