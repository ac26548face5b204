/** vitest, jest, node:test and their like: a case gives a title, and often no file. */

import { groupBy, unique } from '../../collections';
import type { ReportedCase } from './junit';
import {
  matchEach,
  testsOfSource,
  testsWithin,
  type Match,
  type Matcher,
  type TestSource,
} from './model';
import { filesOfBlocks, narrowByGroup, narrowByOrder, settleNamesakes } from './neighbours';
import { placeFinder, type Place } from './places';
import { isFromJest, isFromNode, pathOf } from './scriptRunners';
import { isDistinct, TitleIndex } from './titleIndex';
import type { Titled } from './titles';

export function scriptMatcher(sources: readonly TestSource[]): Matcher {
  const findPlaces = placeFinder(sources);
  const titles = new TitleIndex(sources);
  return (report, cases) => {
    const places = findPlaces(
      report.file.path,
      cases.flatMap((each) => pathOf(each) ?? []),
    );
    const unplaced = cases.filter((each) => pathOf(each) === undefined);
    const anywhere = new Map(unplaced.map((each) => [each, titles.anywhere(each)]));
    const blockPlaces = filesOfBlocks(
      unplaced.filter((each) => isFromJest(each) || isFromNode(each)),
      (each) => unique(anywhere.get(each)?.map(({ source }) => source) ?? []),
      { sources, isOnePerFile: unplaced.some(isFromJest) },
    );
    const namesakes = groupBy(unplaced, ({ block, suites, name }) => [block, suites, name].join());

    const matches = matchEach(cases, (reported) => {
      const path = pathOf(reported);
      if (path !== undefined) return matchIn(titles, places.get(path), reported);
      const inBlock = matchIn(titles, blockPlaces.get(reported.block), reported);
      const found = anywhere.get(reported) ?? [];
      // More cases of a title than the file has tests: a tool has merged the suites of several files.
      const { length } =
        namesakes.get([reported.block, reported.suites, reported.name].join()) ?? [];
      const isMerged = inBlock && length > inBlock.tests.length && length === found.length;
      return inBlock && !isMerged ? inBlock : toMatch(found, reported, true);
    });
    return settleNamesakes(narrowByOrder(narrowByGroup(matches, titles)), titles);
  };
}

function matchIn(
  titles: TitleIndex,
  place: Place | undefined,
  reported: ReportedCase,
): Match | undefined {
  if (!place) return undefined;
  // A file that fails to load is a case of its own, named by its path.
  if (reported.outcome === 'failed' && reported.name === pathOf(reported))
    return { tests: place.sources.flatMap(testsOfSource), isCertain: place.isCertain };
  const found = titles.among(place.sources, reported);
  const isDistinctive = pathOf(reported) === undefined && found.every(isDistinct);
  return toMatch(found, reported, place.isCertain || isDistinctive);
}

/** A group has a case of its own when it is skipped whole, or when one of its hooks fails. */
function toMatch(
  found: readonly Titled[],
  { outcome }: ReportedCase,
  isPlaceCertain: boolean,
): Match | undefined {
  const tests = found.filter(({ test }) => test.kind === 'test');
  const meant = tests.length > 0 || outcome === 'passed' ? tests : found;
  if (meant.length === 0) return undefined;
  return {
    tests: meant.flatMap(({ source, test }) => testsWithin(source, test)),
    isCertain: isPlaceCertain && meant.length === 1,
  };
}
