/** D4: do the ids count up with no gap? */

import { groupBy } from '../../../collections';
import { isRequirement } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import type { PrdContext } from '../inputs/context';
import { draftedItem } from './lifecycle';
import { MINOR, report, type PrdReport, type PrdRule } from './prdRule';

interface Gap {
  /** The item after the gap. */
  readonly item: Item;
  /** The key of the id before it. */
  readonly skipped: string;
}

/** A series that uses less of its range is numbered in blocks, with room between them. */
const DENSE_SHARE = 0.75;

const numberOf = ({ numbers }: Item): number => numbers[0] ?? 0;

/** The items whose number skips one that was never published. */
export function numberingGaps({ prd, published }: PrdContext): Gap[] {
  const numbered = prd.items.filter(({ kind }) => kind !== 'AC' && kind !== 'REQ');
  return [...groupBy(numbered, ({ series }) => series)].flatMap(([series, items]) => {
    const taken = new Set(items.map(numberOf));
    const publishedItems = published?.prd.items.filter((item) => item.series === series) ?? [];
    const highestPublished = Math.max(0, ...publishedItems.map(numberOf));
    return items
      .filter((item) => numberOf(item) - 1 > highestPublished && !taken.has(numberOf(item) - 1))
      .map((item) => ({ item, skipped: `${series}-${numberOf(item) - 1}` }));
  });
}

const numberingGap: PrdRule = {
  id: 'prd/numbering-gap',
  dimension: 'D4',
  severity: MINOR,
  summary: 'A draft skips a number.',
  advice: 'Restore what is missing, or run Renumber Requirements, which spares published ids.',
  uses: ['history'],
  // Without the published version, a gap from a deleted published id looks like a mistake.
  appliesTo: ({ prd, published }) =>
    !prd.isPublished && (published !== undefined || !prd.field('updates')),
  check(context) {
    const { prd } = context;
    const gaps = numberingGaps(context);
    if (!prd.template.lifecycle) return lostRequirements(prd, gaps);
    return gaps
      .filter(({ skipped }) => !draftedItem(context, skipped))
      .map(({ item }) =>
        report(
          prd,
          item,
          `The number before ${item.id} is not used.`,
          'Run Renumber Requirements.',
        ),
      );
  },
};

/**
 * Other templates need not close a gap. It hints at a lost requirement only in a series that counts
 * from 1 with few holes, and if nothing says where the requirement went.
 */
function lostRequirements(prd: Prd, gaps: readonly Gap[]): PrdReport[] {
  const mentioned = new Set(prd.mentions().map(({ key }) => key));
  return [...groupBy(gaps, ({ item }) => item.series)].flatMap(([series, own]) => {
    const numbers = prd.items.filter((item) => item.series === series).map(numberOf);
    const isDense = numbers.includes(1) && numbers.length >= Math.max(...numbers) * DENSE_SHARE;
    const [first, ...others] = own.filter(
      ({ item, skipped }) =>
        isRequirement(item) && numberOf(item) % 10 !== 0 && !mentioned.has(skipped),
    );
    if (!isDense || !first) return [];
    const ids = [first, ...others].map(({ item }) => item.id).join(', ');
    const remedy = 'Restore the missing requirement, or say that it was removed.';
    return report(prd, first.item, `A number is skipped before ${ids}.`, remedy, { cost: 0 });
  });
}

export const numberingRules = [numberingGap];
