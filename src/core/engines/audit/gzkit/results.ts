/** The results of the tests that REQs rest on. */

import { only, uniqueBy } from '../../../collections';
import {
  countStates,
  detailOf,
  RESULT_STATES,
  type ResultState,
  type TestResult,
  type TestResults,
} from '../../../evidence/results/testResults';
import type { Tag } from '../../../tests/projectTags';
import type { FoundTest } from '../../../tests/projectTests';
import type { ObpiAudit, RequirementAudit } from './model';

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

/** The REQs of the OBPIs that a receipt, a tick or a status calls done. */
export function requirementsCalledDone(obpis: readonly ObpiAudit[]): RequirementAudit[] {
  return obpis
    .filter(({ state }) => state !== 'withdrawn' && state !== 'duplicate')
    .filter(({ claims }) => claims.some(({ isDone }) => isDone))
    .flatMap(({ requirements }) => requirements);
}

/** Whether there are tests and a report, and yet the report shows none of them to have run. */
export function isUnconfirmed(results: readonly TestResult[]): boolean {
  return (
    results.length > 0 && !results.some(({ state }) => state === 'passed' || state === 'failed')
  );
}
