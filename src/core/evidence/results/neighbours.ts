/** What the cases around a case say about it. Runners report file by file, and each file from the top. */

import { groupBy, only, unique, uniqueBy } from '../../collections';
import type { FoundTest } from '../../tests/projectTests';
import type { ReportedCase } from './junit';
import type { Match, TestSource } from './model';
import type { Place } from './places';
import { groupTitleOf, readingsOf } from './scriptRunners';
import type { TitleIndex } from './titleIndex';

interface Layout {
  readonly sources: readonly TestSource[];
  /** jest writes one block for each file. node:test writes one for each test or suite at the top. */
  readonly isOnePerFile: boolean;
}

/** The files that each block of a report may come from, given the files that have each case's title. */
export function filesOfBlocks(
  cases: readonly ReportedCase[],
  filesWithTitleOf: (reported: ReportedCase) => readonly TestSource[],
  { sources, isOnePerFile }: Layout,
): Map<number, Place> {
  const blocks = [...groupBy(cases, ({ block }) => block)].map(([block, members]) => ({
    block,
    leaders: mostCommon(members.flatMap(filesWithTitleOf)),
  }));
  const settled = blocks.map(({ leaders }) => only(leaders));
  const taken = new Set(settled);
  const free = sources.filter((source) => !taken.has(source));
  const around = nearestOnBothSides(settled);
  // node:test runs its files in path order, unless reports have been merged.
  const isSorted = !isOnePerFile && isInPathOrder(settled);

  return new Map(
    blocks.map(({ block, leaders }, index): [number, Place] => {
      const [before, after] = isOnePerFile ? [] : (around[index] ?? []);
      const certain = settled[index] ?? (before === after ? before : undefined);
      if (certain) return [block, { sources: [certain], isCertain: true }];
      const between = free.filter((source) => !isSorted || isInPathOrder([before, source, after]));
      const possible = [before, after, ...between].filter((source) => source !== undefined);
      const likely = leaders.filter((source) => possible.includes(source));
      return [block, { sources: likely.length > 0 ? likely : possible, isCertain: false }];
    }),
  );
}

/** Settles a choice between tests, if the other cases under the same title all come from one group. */
export function narrowByGroup(
  matches: ReadonlyMap<ReportedCase, Match>,
  titles: TitleIndex,
): Map<ReportedCase, Match> {
  const narrowed = new Map(matches);
  const parentOf = ({ test }: FoundTest): unknown => titles.of(test)?.parent;
  for (const [title, siblings] of groupBy(matches, ([reported]) => groupTitleOf(reported))) {
    const certain = siblings.flatMap(([, { isCertain, tests }]) => (isCertain ? tests : []));
    const parent = only(unique(certain.map(parentOf)));
    // A repeated name shows that two groups have this title.
    const hasRepeats = new Set(siblings.map(([{ name }]) => name)).size < siblings.length;
    if (title === undefined || parent === undefined || hasRepeats) continue;
    for (const [reported, { tests, isCertain }] of siblings) {
      const inGroup = tests.filter((each) => parentOf(each) === parent);
      if (!isCertain && inGroup.length === 1)
        narrowed.set(reported, { tests: inGroup, isCertain: true });
    }
  }
  return narrowed;
}

/** Settles a choice between the tests of one file, if just one lies between the certain cases around it. */
export function narrowByOrder(matches: ReadonlyMap<ReportedCase, Match>): Map<ReportedCase, Match> {
  const narrowed = new Map(matches);
  const inOneFile = [...matches].filter(([, { tests }]) =>
    tests.every(({ file }) => file === tests[0]?.file),
  );
  for (const entries of groupBy(inOneFile, ([, { tests }]) => tests[0]?.file).values()) {
    const around = nearestOnBothSides(
      entries.map(([, { tests, isCertain }]) => (isCertain ? only(tests) : undefined)),
    );
    for (const [index, [reported, { tests, isCertain }]] of entries.entries()) {
      const [before, after] = around[index] ?? [];
      if (isCertain || tests.length === 1 || !(before ?? after)) continue;
      const between = tests.filter(
        (each) =>
          startOf(each) >= (before ? startOf(before) : 0) &&
          (!after || startOf(each) <= startOf(after)),
      );
      if (between.length > 0)
        narrowed.set(reported, { tests: between, isCertain: between.length === 1 });
    }
  }
  return narrowed;
}

/**
 * Where tests share a fixed title, and the report has a case for each with one and the same
 * outcome, that is the outcome of every one of them. It does not matter which case is whose.
 */
export function settleNamesakes(
  matches: ReadonlyMap<ReportedCase, Match>,
  titles: TitleIndex,
): Map<ReportedCase, Match> {
  const settled = new Map(matches);
  for (const namesakes of groupBy(
    matches,
    ([reported]) => readingsOf(reported)[0]?.title,
  ).values()) {
    const open = namesakes.filter(([, { isCertain }]) => !isCertain);
    const taken = namesakes.flatMap(([, { isCertain, tests }]) => (isCertain ? tests : []));
    const left = uniqueBy(
      open.flatMap(([, { tests }]) => tests),
      ({ test }) => test,
    ).filter(({ test }) => !taken.some((each) => each.test === test));
    const outcomes = new Set(open.map(([{ outcome }]) => outcome));
    const isOneForEach = open.length > 1 && left.length === open.length;
    if (
      !isOneForEach ||
      outcomes.size > 1 ||
      !left.every(({ test }) => titles.of(test)?.parts.length === 1)
    )
      continue;
    for (const [reported] of open) settled.set(reported, { tests: left, isCertain: true });
  }
  return settled;
}

function isInPathOrder(sources: readonly (TestSource | undefined)[]): boolean {
  const paths = sources.flatMap((source) => source?.file.path ?? []);
  return paths.every((path, index) => (paths[index - 1] ?? '') <= path);
}

function startOf({ test }: FoundTest): number {
  return test.span.start;
}

/** All the items that come up most often. */
function mostCommon<Item>(items: readonly Item[]): Item[] {
  const groups = [...groupBy(items, (item) => item)];
  const most = groups.reduce((best, [, { length }]) => Math.max(best, length), 0);
  return groups.filter(([, { length }]) => length === most).map(([item]) => item);
}

/** For each position, the nearest item at or before it, and the nearest at or after it. */
function nearestOnBothSides<Item>(
  items: readonly (Item | undefined)[],
): (readonly [Item | undefined, Item | undefined])[] {
  const carried = (list: readonly (Item | undefined)[]): (Item | undefined)[] => {
    let last: Item | undefined;
    return list.map((item) => (last = item ?? last));
  };
  const after = carried(items.toReversed()).reverse();
  return carried(items).map((before, index) => [before, after[index]]);
}
