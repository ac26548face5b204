import type { TestCase } from '../../tests/model';
import type { FoundTest } from '../../tests/projectTests';
import { encloses } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import type { ReportedCase, TestReport } from './junit';

/** A test file with all that it defines: its groups and helpers too. */
export interface TestSource {
  readonly file: SourceFile;
  readonly tests: readonly TestCase[];
}

/** The tests that a case may be a run of. */
export interface Match {
  readonly tests: readonly FoundTest[];
  /** False if it is a run of only one of them, or perhaps of none. */
  readonly isCertain: boolean;
  /** The class that it ran in, if that class only inherits the test. */
  readonly heir?: TestCase | undefined;
}

/** Matches the cases of one report to the tests of one family of runners. */
export type Matcher = (
  report: TestReport,
  cases: readonly ReportedCase[],
) => Map<ReportedCase, Match>;

/** A match that is certain if there is just one candidate. Undefined if there is none. */
export function oneOf(tests: readonly FoundTest[], isPlaceCertain = true): Match | undefined {
  return tests.length > 0 ? { tests, isCertain: isPlaceCertain && tests.length === 1 } : undefined;
}

export function testsOfSource({ file, tests }: TestSource): FoundTest[] {
  return tests.filter(({ kind }) => kind === 'test').map((test) => ({ file, test }));
}

/** The tests in a group, or the test itself. */
export function testsWithin(source: TestSource, outer: TestCase): FoundTest[] {
  if (outer.kind === 'test') return [{ file: source.file, test: outer }];
  return testsOfSource(source).filter(({ test }) => encloses(outer.span, test.span));
}

export function matchEach(
  cases: readonly ReportedCase[],
  match: (reported: ReportedCase) => Match | undefined,
): Map<ReportedCase, Match> {
  const matches = new Map<ReportedCase, Match>();
  for (const reported of cases) {
    const found = match(reported);
    if (found) matches.set(reported, found);
  }
  return matches;
}
