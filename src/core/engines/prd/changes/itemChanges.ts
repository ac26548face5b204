import { overlap, wordsOf } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { withoutIds } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import { isFunctionWord } from '../../../specs/prd/language';
import { wordingOf, type Prd } from '../../../specs/prd/prd';

export interface ItemPair {
  readonly before: Item;
  readonly after: Item;
}

export interface ItemChanges {
  readonly added: readonly Item[];
  /** Deleted without a stub. Criteria deleted with their FR are not listed. */
  readonly deleted: readonly Item[];
  readonly stubbed: readonly ItemPair[];
  readonly renumbered: readonly ItemPair[];
  readonly reworded: readonly ItemPair[];
}

/** The word overlap at which two items are the same item, even under different ids. */
const MIN_SAME_ITEM_SIMILARITY = 0.8;
const MAX_REPLACEMENT_SIMILARITY = 0.35;

const wordsIn = memoize((item: Item) => wordsOf(withoutIds(wordingOf(item))));
const phraseOf = memoize((item: Item) => wordsIn(item).join(' '));

const changesBetween = memoize((before: Prd) => memoize((after: Prd) => compare(before, after)));

export function itemChanges(before: Prd, after: Prd): ItemChanges {
  return changesBetween(before)(after);
}

/** Leaves out the criteria whose FR is also among the items. */
export function outermost(prd: Prd, items: readonly Item[]): Item[] {
  return items.filter((item) => !items.some((owner) => owner === prd.ownerOf(item)));
}

function compare(before: Prd, after: Prd): ItemChanges {
  const successors = new Map<Item, Item>();
  const unmatched = new Set(after.items);
  const pair = (choose: (old: Item, candidate: Item) => boolean): void => {
    for (const old of before.items) {
      const found = successors.has(old)
        ? undefined
        : [...unmatched].find((each) => each.kind === old.kind && choose(old, each));
      if (!found) continue;
      successors.set(old, found);
      unmatched.delete(found);
    }
  };
  for (const old of before.items) {
    const same = after.item(old.key);
    if (same && (same.stub || isIdentical(old, same)) && unmatched.delete(same))
      successors.set(old, same);
  }
  // Match by wording before id: after a deletion, the old FR-04 may now be FR-03.
  pair((old, each) => !each.stub && isIdentical(old, each));
  pair((old, each) => old.key === each.key && isSimilar(old, each));
  pair((old, each) => !each.stub && isSimilar(old, each));
  pair((old, each) => old.key === each.key);

  const pairs = [...successors].map(([old, found]) => ({ before: old, after: found }));
  const movedWithOwner = ({ before: old, after: found }: ItemPair): boolean =>
    before.ownerOf(old)?.key !== after.ownerOf(found)?.key && old.numbers[1] === found.numbers[1];
  const deletedWithOwner = (old: Item): boolean => {
    const owner = before.ownerOf(old);
    return (
      owner !== undefined && (!successors.has(owner) || successors.get(owner)?.stub !== undefined)
    );
  };
  return {
    added: [...unmatched].filter(({ stub }) => !stub),
    deleted: before.items.filter((old) => !successors.has(old) && !deletedWithOwner(old)),
    stubbed: pairs.filter((each) => each.after.stub && each.after.stub !== each.before.stub),
    renumbered: pairs.filter((each) => each.before.key !== each.after.key && !movedWithOwner(each)),
    reworded: pairs.filter(
      (each) => !each.after.stub && comparableText(each.before) !== comparableText(each.after),
    ),
  };
}

function isIdentical(old: Item, candidate: Item): boolean {
  if (old.statement && old.statement.text === candidate.statement?.text) return true;
  return phraseOf(old) !== '' && phraseOf(old) === phraseOf(candidate);
}

function isSimilar(old: Item, candidate: Item): boolean {
  const hasSameTitle =
    old.title !== '' && old.title.toLowerCase() === candidate.title.toLowerCase();
  return hasSameTitle || overlap(wordsIn(old), wordsIn(candidate)) >= MIN_SAME_ITEM_SIMILARITY;
}

/** Both the title and most of the statement differ, which is more than a rewording. */
export function isReplacement({ before, after }: ItemPair): boolean {
  const contentWords = (item: Item): string[] =>
    wordsIn(item).filter((word) => !isFunctionWord(word));
  const isRetitled =
    before.title !== '' &&
    overlap(wordsOf(before.title), wordsOf(after.title)) < MAX_REPLACEMENT_SIMILARITY;
  return (
    before.key === after.key &&
    isRetitled &&
    overlap(contentWords(before), contentWords(after)) < MAX_REPLACEMENT_SIMILARITY
  );
}

function comparableText(item: Item): string {
  return [item.title, item.priority, withoutIds(wordingOf(item))].join('\n');
}
