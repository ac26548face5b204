import { diffArrays } from 'diff';
import { plainText } from '../../../markdown/plainText';
import { overlap, wordsOf } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { fieldKey } from '../../../specs/prd/fields';
import { idsInText, withoutIds } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import { itemChanges } from './itemChanges';
import { sentencesIn, type Sentence } from './sentences';

/** A change to one sentence between two versions. */
export type Edit =
  | { readonly kind: 'add'; readonly before?: undefined; readonly after: Sentence }
  | { readonly kind: 'modify' | 'reorder'; readonly before: Sentence; readonly after: Sentence }
  | {
      readonly kind: 'delete';
      readonly before: Sentence;
      readonly after?: undefined;
      readonly follows: Sentence | undefined;
    };

/** Below this word overlap, a new sentence is unrelated to an old one. */
const MIN_REWORDING_SIMILARITY = 0.25;
const VERSION_FIELDS = [
  'status',
  'version',
  'semver',
  'lastupdated',
  'updates',
  'obsoletes',
  'published',
  'pendingdeletions',
];

const editsOf = memoize((before: Prd) => memoize((after: Prd) => compare(before, after)));

/** Every edit, except changes to version fields and the new ids of a renumbering. */
export function editsBetween(before: Prd, after: Prd): readonly Edit[] {
  return editsOf(before)(after);
}

interface Hunk {
  readonly removed: Sentence[];
  readonly added: Sentence[];
  /** The sentence before the hunk, in the current version. */
  readonly follows: Sentence | undefined;
}

function compare(before: Prd, after: Prd): Edit[] {
  // The text of an added or deleted item is never an edit of another item, however similar.
  const { added: newItems, deleted, renumbered } = itemChanges(before, after);
  const addedOrDeleted = new Set([...newItems, ...deleted]);
  const isComparable = ({ item }: Sentence): boolean =>
    !item || !(addedOrDeleted.has(item) || addedOrDeleted.has(before.ownerOf(item) ?? item));

  // Without a renumbering, a changed id is a reference that now points at another item.
  const comparable = renumbered.length > 0 ? contentWithoutIds : contentWithIdKeys;
  const hunks = findHunks(before, after, (sentence) =>
    isComparable(sentence) ? comparable(sentence) : sentence,
  );
  const unmatched = new Set(hunks.flatMap(({ added }) => added));
  const candidates = (among: Iterable<Sentence>, original: Sentence): Sentence[] =>
    isComparable(original)
      ? [...among].filter((each) => unmatched.has(each) && isComparable(each))
      : [];
  const claim = (sentence: Sentence | undefined): Sentence | undefined =>
    sentence && unmatched.delete(sentence) ? sentence : undefined;

  const moves = new Map(
    hunks
      .flatMap(({ removed }) => removed)
      .map((original) => [
        original,
        claim(
          candidates(unmatched, original).find((each) => comparable(each) === comparable(original)),
        ),
      ]),
  );
  const edits = hunks.flatMap(({ removed, added, follows }) =>
    removed.map((original): Edit => {
      const moved = moves.get(original);
      if (moved) return { kind: 'reorder', before: original, after: moved };
      const reworded = claim(findRewording(original, removed, candidates(added, original)));
      return reworded
        ? { kind: 'modify', before: original, after: reworded }
        : { kind: 'delete', before: original, follows };
    }),
  );
  return [...edits, ...[...unmatched].map((sentence): Edit => ({ kind: 'add', after: sentence }))];
}

function findHunks(before: Prd, after: Prd, keyOf: (sentence: Sentence) => unknown): Hunk[] {
  const edited = (prd: Prd): Sentence[] => sentencesIn(prd).filter((each) => !isBookkeeping(each));
  const [old, current] = [edited(before), edited(after)];

  const hunks: Hunk[] = [];
  let [from, to] = [0, 0];
  let hunk: Hunk | undefined;
  for (const { added, removed, count } of diffArrays(old.map(keyOf), current.map(keyOf))) {
    if (!added && !removed) hunk = undefined;
    else if (!hunk) hunks.push((hunk = { removed: [], added: [], follows: current[to - 1] }));
    if (removed) hunk?.removed.push(...old.slice(from, from + count));
    if (added) hunk?.added.push(...current.slice(to, to + count));
    if (!added) from += count;
    if (!removed) to += count;
  }
  return hunks;
}

/** The most similar added sentence, unless it fits another old one better. A 1:1 hunk always pairs. */
function findRewording(
  original: Sentence,
  removed: readonly Sentence[],
  added: readonly Sentence[],
): Sentence | undefined {
  const peers = added.filter(({ block }) => block.kind === original.block.kind);
  if (removed.length === 1 && added.length === 1) return peers[0];
  const [best] = peers.toSorted((a, b) => similarity(original, b) - similarity(original, a));
  if (!best || similarity(original, best) < MIN_REWORDING_SIMILARITY) return undefined;
  return removed.some((other) => similarity(other, best) > similarity(original, best))
    ? undefined
    : best;
}

const wordsIn = memoize(({ content }: Sentence) => wordsOf(content));
const contentWithoutIds = memoize(({ content }: Sentence) => withoutIds(content));
const contentWithIdKeys = memoize((sentence: Sentence) =>
  [contentWithoutIds(sentence), ...idsInText(sentence.content).map(({ key }) => key)].join(' '),
);

function similarity(a: Sentence, b: Sentence): number {
  return overlap(wordsIn(a), wordsIn(b));
}

function isBookkeeping({ section, content }: Sentence): boolean {
  const holdsFields = section === undefined || section.entry?.role === 'information';
  return (
    holdsFields && VERSION_FIELDS.includes(fieldKey(plainText(content).split(/[:|]/)[0] ?? ''))
  );
}
