import { groupBy } from '../../../collections';
import type { Report, Rule } from '../../../findings/rule';
import type { ExaminedChange } from '../examine';

export type VerifyRule = Rule<ExaminedChange>;

/** More reports than this that say the same of one file are told as one. */
const MOST_ALIKE = 3;

/** One report for each item, or one for a whole crowd of items that share a key. */
export function reportEach<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  report: (first: Item, others: number) => Report,
): Report[] {
  return [...groupBy(items, keyOf).values()].flatMap((alike) =>
    alike.length > MOST_ALIKE
      ? alike.slice(0, 1).map((first) => report(first, alike.length - 1))
      : alike.map((item) => report(item, 0)),
  );
}
