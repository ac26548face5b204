/** Joins the cases of reports to tests. It knows no format of specs, and reads no clock or history. */

import { groupBy } from '../../collections';
import { languageOf } from '../../languages';
import { remember } from '../../memoize';
import type { TestCase } from '../../tests/model';
import { encloses } from '../../text/position';
import { javaMatcher, pythonMatcher } from './classes';
import type { ReportedCase, TestReport } from './junit';
import type { Match, Matcher, TestSource } from './model';
import { goMatcher, rustMatcher, type OpenFile } from './packages';
import { scenarioMatcher } from './scenarios';
import { scriptMatcher } from './scripts';

/** A case that is, or may be, a run of some test. */
export interface Run {
  readonly report: TestReport;
  readonly reported: ReportedCase;
  readonly isCertain: boolean;
}

export interface Join {
  /** By the id of a test. Those of a class are the runs of the tests that it inherits. */
  readonly runs: ReadonlyMap<string, readonly Run[]>;
  /** The cases that were joined to no test for certain. */
  readonly unjoined: readonly ReportedCase[];
}

/** By grammar. Titles fit most loosely, so the scripts' matcher gets only what these leave. */
const MATCHERS: Readonly<
  Record<string, (sources: readonly TestSource[], open: OpenFile) => Matcher>
> = {
  python: pythonMatcher,
  java: javaMatcher,
  go: goMatcher,
  rust: rustMatcher,
  gherkin: scenarioMatcher,
  scripts: scriptMatcher,
};

/** `sources` must be all the test files of a project, so that every ambiguity is seen. */
export function joinReports(
  sources: readonly TestSource[],
  reports: readonly TestReport[],
  open: OpenFile,
): Join {
  const byFamily = groupBy(sources, ({ file }) => {
    const grammar = languageOf(file.path)?.grammar ?? 'gherkin';
    return grammar in MATCHERS ? grammar : 'scripts';
  });
  const matchers = Object.entries(MATCHERS).flatMap(([family, makeMatcher]) => {
    const own = byFamily.get(family);
    return own ? makeMatcher(own, open) : [];
  });
  const parents = new Map(sources.flatMap(parentsIn));

  const runs = new Map<string, Run[]>();
  const unjoined: ReportedCase[] = [];
  for (const report of reports) {
    const matches = matchReport(report, matchers);
    for (const reported of report.cases) {
      const { tests = [], isCertain = false, heir } = matches.get(reported) ?? {};
      if (!isCertain) unjoined.push(reported);
      const add = ({ id }: TestCase, certain: boolean): number =>
        remember(runs, id, () => []).push({ report, reported, isCertain: certain });
      if (heir) add(heir, isCertain);
      // A test that has subtests may have no case of its own.
      const vouches = reported.outcome !== 'passed' || !report.hasUnlistedFailures;
      for (const { test } of tests) {
        add(test, isCertain);
        for (const parent of parents.get(test) ?? []) add(parent, isCertain && vouches);
      }
    }
  }
  return { runs, unjoined };
}

function matchReport(report: TestReport, matchers: readonly Matcher[]): Map<ReportedCase, Match> {
  const matches = new Map<ReportedCase, Match>();
  for (const matcher of matchers) {
    const left = report.cases.filter((reported) => !matches.has(reported));
    for (const [reported, match] of matcher(report, left)) matches.set(reported, match);
  }
  return matches;
}

/** Each test, with the tests that it is a subtest of. */
function parentsIn({ tests }: TestSource): [TestCase, TestCase[]][] {
  let around: TestCase[] = [];
  return tests
    .filter(({ kind }) => kind === 'test')
    .map((test) => {
      const parents = around.filter((outer) => encloses(outer.span, test.span));
      around = [...parents, test];
      return [test, parents];
    });
}
