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
  /** Gone without a stub. A criterion that went with its FR is not listed. */
  readonly deleted: readonly Item[];
  readonly stubbed: readonly ItemPair[];
  readonly renumbered: readonly ItemPair[];
  readonly reworded: readonly ItemPair[];
}

/** How alike two wordings must be for one to be the other under a new id. */
const SAME_ITEM = 0.8;
const OTHER_ITEM = 0.35;

const wordsIn = memoize((item: Item) => wordsOf(withoutIds(wordingOf(item))));
const phraseOf = memoize((item: Item) => wordsIn(item).join(' '));

const changesBetween = memoize((before: Prd) => memoize((after: Prd) => compare(before, after)));

export function itemChanges(before: Prd, after: Prd): ItemChanges {
  return changesBetween(before)(after);
}

/** Leaves out the criteria whose FR is among the items: they come and go with it. */
export function outermost(prd: Prd, items: readonly Item[]): Item[] {
  return items.filter((item) => !items.some((owner) => owner === prd.ownerOf(item)));
}

function compare(before: Prd, after: Prd): ItemChanges {
  const successors = new Map<Item, Item>();
  const unclaimed = new Set(after.items);
  const pair = (choose: (old: Item, candidate: Item) => boolean): void => {
    for (const old of before.items) {
      const found = successors.has(old)
        ? undefined
        : [...unclaimed].find((each) => each.kind === old.kind && choose(old, each));
      if (!found) continue;
      successors.set(old, found);
      unclaimed.delete(found);
    }
  };
  for (const old of before.items) {
    const same = after.item(old.key);
    if (same && (same.stub || isIdentical(old, same)) && unclaimed.delete(same))
      successors.set(old, same);
  }
  // Wording is trusted before ids: after a deletion, FR-03 may well be what FR-04 was.
  pair((old, each) => !each.stub && isIdentical(old, each));
  pair((old, each) => old.key === each.key && isAlike(old, each));
  pair((old, each) => !each.stub && isAlike(old, each));
  pair((old, each) => old.key === each.key);

  const pairs = [...successors].map(([old, found]) => ({ before: old, after: found }));
  const movedWithOwner = ({ before: old, after: found }: ItemPair): boolean =>
    before.ownerOf(old)?.key !== after.ownerOf(found)?.key && old.numbers[1] === found.numbers[1];
  const wentWithOwner = (old: Item): boolean => {
    const owner = before.ownerOf(old);
    return (
      owner !== undefined && (!successors.has(owner) || successors.get(owner)?.stub !== undefined)
    );
  };
  return {
    added: [...unclaimed].filter(({ stub }) => !stub),
    deleted: before.items.filter((old) => !successors.has(old) && !wentWithOwner(old)),
    stubbed: pairs.filter((each) => each.after.stub && each.after.stub !== each.before.stub),
    renumbered: pairs.filter((each) => each.before.key !== each.after.key && !movedWithOwner(each)),
    reworded: pairs.filter(
      (each) => !each.after.stub && substance(each.before) !== substance(each.after),
    ),
  };
}

function isIdentical(old: Item, candidate: Item): boolean {
  if (old.statement && old.statement.text === candidate.statement?.text) return true;
  return phraseOf(old) !== '' && phraseOf(old) === phraseOf(candidate);
}

function isAlike(old: Item, candidate: Item): boolean {
  const hasSameTitle =
    old.title !== '' && old.title.toLowerCase() === candidate.title.toLowerCase();
  return hasSameTitle || overlap(wordsIn(old), wordsIn(candidate)) >= SAME_ITEM;
}

/** Both the title and most of the statement differ, which is more than a rewording. */
export function isReplacement({ before, after }: ItemPair): boolean {
  const telling = (item: Item): string[] => wordsIn(item).filter((word) => !isFunctionWord(word));
  const isRetitled =
    before.title !== '' && overlap(wordsOf(before.title), wordsOf(after.title)) < OTHER_ITEM;
  return (
    before.key === after.key && isRetitled && overlap(telling(before), telling(after)) < OTHER_ITEM
  );
}

function substance(item: Item): string {
  return [item.title, item.priority, withoutIds(wordingOf(item))].join('\n');
}
