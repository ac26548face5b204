/** What the project's test reports say of each test. */

import { groupBy, sum, unique } from '../../collections';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { testFilesOf } from '../../tests/projectTags';
import type { FoundTest } from '../../tests/projectTests';
import { readTestFile } from '../../tests/testFile';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';
import { freshnessOf, type Freshness } from './freshness';
import { joinReports, type Run } from './join';
import { locateAt } from './junit';
import type { TestSource } from './model';
import { testReportsOf } from './reports';
import { leadOf } from './titles';

/** The worst first. */
export const RESULT_STATES = ['failed', 'outdated', 'absent', 'skipped', 'passed'] as const;
export type ResultState = (typeof RESULT_STATES)[number];

export interface TestResult {
  readonly state: ResultState;
  /** Why a test that a report seems to hold is absent or outdated. */
  readonly why?: string;
  /** The failed case. Unless the state is `failed`, it may be another test's, or out of date. */
  readonly failure?: Problem | undefined;
}

export interface TestResults {
  /** The paths of the reports that were read. With none, no test has a result. */
  readonly reports: readonly string[];
  readonly problems: readonly Problem[];
  /** How many cases the reports hold, and how many of them fit no one test. */
  readonly cases: number;
  readonly unjoined: number;
  /** Undefined when there is no report. A class has a result only for the tests that it inherits. */
  readonly resultOf: (test: FoundTest) => TestResult | undefined;
}

const ABSENT: TestResult = { state: 'absent' };
const WHY_OUTDATED = {
  edited: 'its file was edited after the report was written',
  unknown: 'it was checked out after the report was written, with too little history to date it',
};

export function testResultsOf(project: Project): Promise<TestResults> {
  return readResults(project.part('test results'));
}

const readResults = memoize(async (project: Project): Promise<TestResults> => {
  const { reports, problems } = testReportsOf(project);
  if (reports.length === 0)
    return { reports: [], problems, cases: 0, unjoined: 0, resultOf: () => undefined };

  const sources = await readSources(project);
  const { runs, unjoined } = joinReports(sources, reports, (path) => project.file(path));
  const results = new Map<string, TestResult>();
  await Promise.all(
    sources.map(async ({ file, tests }) => {
      const inReports = unique(
        tests.flatMap(({ id }) => runs.get(id) ?? []).map(({ report }) => report.file),
      );
      const freshness = new Map(
        await Promise.all(
          inReports.map(
            async (report) => [report, await freshnessOf(project, file, report)] as const,
          ),
        ),
      );
      for (const test of tests) {
        const own = runs.get(test.id);
        if (own) results.set(test.id, resultFrom({ file, test }, own, freshness));
      }
    }),
  );
  return {
    reports: reports.map(({ file }) => file.path),
    problems,
    cases: sum(reports.map(({ cases }) => cases.length)),
    unjoined: unjoined.length,
    resultOf: ({ test }) => results.get(test.id) ?? (test.kind === 'test' ? ABSENT : undefined),
  };
});

/** A file that cannot be parsed has no tests to join. Whoever needs its tests reports it. */
export async function readSources(project: Project): Promise<TestSource[]> {
  return Promise.all(
    testFilesOf(project).map(async (file) => {
      try {
        return { file, tests: (await readTestFile(file, project.host)).tests };
      } catch {
        return { file, tests: [] };
      }
    }),
  );
}

/** One failed row or platform fails a test. Only the reports that are current count, if there are any. */
function resultFrom(
  found: FoundTest,
  runs: readonly Run[],
  freshness: ReadonlyMap<SourceFile, Freshness>,
): TestResult {
  const byFreshness = groupBy(runs, ({ report }) => freshness.get(report.file));
  const latest = byFreshness.get('current') ?? byFreshness.get('unknown') ?? runs;
  const age = (['current', 'unknown'] as const).find((each) => byFreshness.has(each)) ?? 'edited';
  const failures = latest.filter(({ reported }) => reported.outcome === 'failed');
  const certainFailure = failures.find(({ isCertain }) => isCertain);
  const failure = failureOf(certainFailure ?? failures[0]);
  if (certainFailure && age !== 'edited') return { state: 'failed', failure };

  const certain = latest.filter(({ isCertain }) => isCertain);
  if (certain.length === 0 || (failure && !certainFailure))
    return {
      state: 'absent',
      why: "the report has no entry that is certainly this test's",
      failure,
    };
  if (age !== 'current') return { state: 'outdated', why: WHY_OUTDATED[age], failure };
  // jest reports `it.todo` as it does a pass.
  const isTodo = leadOf(found).endsWith('.todo(');
  const hasPassed = certain.some(({ reported }) => reported.outcome === 'passed');
  return { state: hasPassed && !isTodo ? 'passed' : 'skipped' };
}

function failureOf(run: Run | undefined): Problem | undefined {
  if (!run) return undefined;
  const { offset, message = 'The report gives no reason.' } = run.reported;
  return { location: locateAt(run.report.file, offset), message };
}

/** What there is to say of a result, besides its state. */
export function detailOf({ why, failure }: TestResult): string | undefined {
  return why ?? failure?.message;
}

/** "3 passed", "1 failed": how many results are in each state, the worst first. */
export function countStates(results: readonly Pick<TestResult, 'state'>[]): string[] {
  const byState = groupBy(results, ({ state }) => state);
  return RESULT_STATES.flatMap((state) => {
    const amount = byState.get(state)?.length;
    return amount ? `${amount} ${state}` : [];
  });
}
