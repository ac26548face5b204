/** The results of the tests that tags stand on. */

import { only, uniqueBy } from '../../collections';
import {
  countStates,
  detailOf,
  RESULT_STATES,
  type ResultState,
  type TestResult,
  type TestResults,
} from './testResults';
import type { Tag } from '../../tests/projectTags';
import type { FoundTest } from '../../tests/projectTests';

export interface TaggedResult extends FoundTest, TestResult {
  readonly tag: Tag;
}

/** Each test once. Empty when there is no report. */
export function resultsUnder(
  tags: readonly Tag[],
  { reports, resultOf }: TestResults,
): TaggedResult[] {
  if (reports.length === 0) return [];
  const tests = tags.flatMap((tag) =>
    [...tag.tests, tag.test].map((test) => ({ tag, test, file: tag.file })),
  );
  return uniqueBy(tests, ({ test }) => test.id).flatMap((found) => {
    const result = resultOf(found);
    return result ? { ...found, ...result } : [];
  });
}

/** How the tests under some tags went. */
export interface RunSummary {
  /** The worst, though a skip does not outweigh a pass. Undefined with no report. */
  readonly state: ResultState | undefined;
  /** "1 failed, 3 passed", or "not run". */
  readonly counts: string;
  /** The same, but just "passed" for a single test. */
  readonly outcome: string;
  readonly detail: string | undefined;
}

export function summarizeRuns(tags: readonly Tag[], results: TestResults): RunSummary {
  const found = resultsUnder(tags, results);
  const states = new Set(found.map(({ state }) => state));
  if (states.has('passed')) states.delete('skipped');
  const counts = countStates(found).join(', ') || 'not run';
  return {
    state: RESULT_STATES.find((state) => states.has(state)),
    counts,
    outcome: only(found)?.state ?? counts,
    detail: found.map(detailOf).find(Boolean),
  };
}
