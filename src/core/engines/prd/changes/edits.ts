import { diffArrays } from 'diff';
import { plainText } from '../../../markdown/plainText';
import { overlap, wordsOf } from '../../../markdown/prose';
import { memoize } from '../../../memoize';
import { fieldKey } from '../../../specs/prd/fields';
import { withoutIds } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import { itemChanges } from './itemChanges';
import { sentencesIn, type Sentence } from './sentences';

/** One sentence's fate between two versions. */
export type Edit =
  | { readonly kind: 'add'; readonly before?: undefined; readonly after: Sentence }
  | { readonly kind: 'modify' | 'reorder'; readonly before: Sentence; readonly after: Sentence }
  | {
      readonly kind: 'delete';
      readonly before: Sentence;
      readonly after?: undefined;
      readonly follows: Sentence | undefined;
    };

/** The least likeness at which a new sentence is an old one reworded, rather than a stranger. */
const REWORDING = 0.25;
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

/** Every edit, less the bookkeeping that versions and renumbering force. */
export function editsBetween(before: Prd, after: Prd): readonly Edit[] {
  return editsOf(before)(after);
}

interface Hunk {
  readonly removed: Sentence[];
  readonly added: Sentence[];
  /** Today's last sentence before it. */
  readonly follows: Sentence | undefined;
}

function compare(before: Prd, after: Prd): Edit[] {
  // What a new or deleted item says is never an edit of another item, however alike they read.
  const { added: newItems, deleted } = itemChanges(before, after);
  const strangers = new Set([...newItems, ...deleted]);
  const isComparable = ({ item }: Sentence): boolean =>
    !item || !(strangers.has(item) || strangers.has(before.ownerOf(item) ?? item));

  const hunks = findHunks(before, after, isComparable);
  const fresh = new Set(hunks.flatMap(({ added }) => added));
  const candidates = (among: Iterable<Sentence>, gone: Sentence): Sentence[] =>
    isComparable(gone) ? [...among].filter((each) => fresh.has(each) && isComparable(each)) : [];
  const claim = (sentence: Sentence | undefined): Sentence | undefined =>
    sentence && fresh.delete(sentence) ? sentence : undefined;

  const moves = new Map(
    hunks
      .flatMap(({ removed }) => removed)
      .map((gone) => [
        gone,
        claim(candidates(fresh, gone).find((each) => comparable(each) === comparable(gone))),
      ]),
  );
  const edits = hunks.flatMap(({ removed, added, follows }) =>
    removed.map((gone): Edit => {
      const moved = moves.get(gone);
      if (moved) return { kind: 'reorder', before: gone, after: moved };
      const reworded = claim(findRewording(gone, removed, candidates(added, gone)));
      return reworded
        ? { kind: 'modify', before: gone, after: reworded }
        : { kind: 'delete', before: gone, follows };
    }),
  );
  return [...edits, ...[...fresh].map((sentence): Edit => ({ kind: 'add', after: sentence }))];
}

function findHunks(before: Prd, after: Prd, isComparable: (sentence: Sentence) => boolean): Hunk[] {
  const edited = (prd: Prd): Sentence[] => sentencesIn(prd).filter((each) => !isBookkeeping(each));
  const [old, current] = [edited(before), edited(after)];
  const keyOf = (sentence: Sentence): unknown =>
    isComparable(sentence) ? comparable(sentence) : sentence;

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

/** The most alike, unless it is more like another old sentence. One for one is always a rewording. */
function findRewording(
  gone: Sentence,
  removed: readonly Sentence[],
  added: readonly Sentence[],
): Sentence | undefined {
  const peers = added.filter(({ block }) => block.kind === gone.block.kind);
  if (removed.length === 1 && added.length === 1) return peers[0];
  const [best] = peers.toSorted((a, b) => likeness(gone, b) - likeness(gone, a));
  if (!best || likeness(gone, best) < REWORDING) return undefined;
  return removed.some((other) => likeness(other, best) > likeness(gone, best)) ? undefined : best;
}

const wordsIn = memoize(({ content }: Sentence) => wordsOf(content));
const comparable = memoize(({ content }: Sentence) => withoutIds(content));

function likeness(a: Sentence, b: Sentence): number {
  return overlap(wordsIn(a), wordsIn(b));
}

function isBookkeeping({ part, content }: Sentence): boolean {
  const holdsFields = part === undefined || part.entry?.role === 'information';
  return (
    holdsFields && VERSION_FIELDS.includes(fieldKey(plainText(content).split(/[:|]/)[0] ?? ''))
  );
}
