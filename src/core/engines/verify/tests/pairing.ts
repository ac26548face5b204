/** Finds each earlier test among the later ones, although it may have been moved, renamed or edited. */

import { groupBy } from '../../../collections';
import { earlierPathOf, type ProjectChange } from '../../../history/change';
import { memoize } from '../../../memoize';
import type { TestVersion } from './versions';

export interface TestPair {
  readonly before: TestVersion;
  readonly after: TestVersion;
}

export interface Pairing {
  readonly pairs: readonly TestPair[];
  readonly deleted: readonly TestVersion[];
  readonly added: readonly TestVersion[];
}

/** The share of their words that two tests of different names need in common to be one test. */
const MIN_LIKENESS = 0.6;

export function pairTests(
  earlier: readonly TestVersion[],
  later: readonly TestVersion[],
  change: ProjectChange,
): Pairing {
  const [deleted, added] = [new Set(earlier), new Set(later)];
  const pairs: TestPair[] = [];
  const pair = (before: TestVersion, after: TestVersion | undefined): void => {
    if (!after || !deleted.has(before) || !added.delete(after)) return;
    deleted.delete(before);
    pairs.push({ before, after });
  };

  const pathOf = (version: TestVersion): string =>
    added.has(version) ? earlierPathOf(change, version.file.path) : version.file.path;
  const fullName = (version: TestVersion): string =>
    [pathOf(version), ...version.test.names].join('\0');
  const surestFirst: ((version: TestVersion) => string | undefined)[] = [
    (version) => fullName(version) + version.code,
    fullName,
    ({ code }) => code,
    ({ test }) => test.names.join('\0'),
    ({ test }) => test.names.at(-1),
  ];
  for (const keyOf of surestFirst) {
    const candidates = groupBy(added, keyOf);
    for (const before of deleted) pair(before, candidates.get(keyOf(before))?.shift());
  }

  const alike = [...deleted].flatMap((before) =>
    [...added].flatMap((after) => {
      const likeness = likenessOf(before, after);
      return likeness >= MIN_LIKENESS ? { before, after, likeness } : [];
    }),
  );
  for (const { before, after } of alike.sort((a, b) => b.likeness - a.likeness))
    pair(before, after);
  return { pairs, deleted: [...deleted], added: [...added] };
}

export const wordsOf = memoize(
  ({ code, test }: TestVersion) =>
    new Set(`${test.names.at(-1)?.replaceAll('_', ' ')} ${code}`.match(/[\p{L}\p{N}_]+/gu)),
);

/** From 0 to 1: the share of their words that two tests have in common. */
export function likenessOf(first: TestVersion, second: TestVersion): number {
  const [a, b] = [wordsOf(first), wordsOf(second)];
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / (a.size + b.size - shared);
}
