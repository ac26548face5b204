import * as z from 'zod';
import {
  countStates,
  detailOf,
  RESULT_STATES,
  testResultsOf,
} from '../evidence/results/testResults';
import type { Project } from '../project/project';
import { testFilesOf } from '../tests/projectTags';
import { listTests } from '../tests/projectTests';
import { prepareJudges, strengthOf } from '../tests/strength/judge';
import { STRENGTHS } from '../tests/strength/verdict';
import { isWithin } from '../text/paths';
import { lineNumber } from '../text/position';
import type { Problem } from '../text/problem';
import { asLines, count } from '../text/wording';

/** The result of `tests --json`. */
export const testListSchema = z.strictObject({
  tests: z.array(
    z.strictObject({
      id: z.string().describe('path#Qualified.name'),
      file: z.string(),
      line: z.int().positive(),
      strength: z.enum(STRENGTHS),
      why: z.string().optional().describe('What is wrong with a test that is not sound.'),
      result: z.enum(RESULT_STATES).optional().describe('Left out when there is no test report.'),
      result_detail: z.string().optional(),
    }),
  ),
  results: z
    .strictObject({
      reports: z.array(z.string()),
      cases: z.int().nonnegative(),
      unjoined: z.int().nonnegative().describe('Cases that fit no test, or more than one.'),
    })
    .optional(),
});

export type TestList = z.infer<typeof testListSchema>;

export interface TestListOptions {
  /** Files and folders, relative to the root. Default: the whole project. */
  readonly paths?: readonly string[];
}

export async function buildTestList(
  project: Project,
  { paths = [] }: TestListOptions,
): Promise<{ report: TestList; problems: readonly Problem[] }> {
  const isWanted = (path: string): boolean =>
    paths.length === 0 || paths.some((each) => isWithin(each, path));
  prepareJudges(
    project,
    testFilesOf(project).filter(({ path }) => isWanted(path)),
  );
  const { tests, problems } = await listTests(project, isWanted);
  const { reports, cases, unjoined, resultOf, problems: ofReports } = await testResultsOf(project);
  const entries = await Promise.all(
    tests.map(async ({ file, test }) => {
      const result = resultOf({ file, test });
      return {
        id: test.id,
        file: file.path,
        line: lineNumber(file.locate(test.nameSpan)),
        ...(await strengthOf(project, file, test)),
        ...(result && { result: result.state, result_detail: detailOf(result) }),
      };
    }),
  );
  const results = reports.length > 0 ? { reports: [...reports], cases, unjoined } : undefined;
  const unreadable = project.unreadable().filter(({ location }) => isWanted(location.path));
  return {
    report: { tests: entries, results },
    problems: [...unreadable, ...problems, ...ofReports],
  };
}

export function formatTestList({ tests, results }: TestList): string {
  const lines = tests.map(({ id, file, line, strength, why, result }) => {
    const reason = why === undefined ? '' : ` (${why})`;
    return `${file}:${line}: ${strength}: ${id.slice(file.length + 1)}${reason}${result ? ` [${result}]` : ''}`;
  });
  const tally = STRENGTHS.map(
    (strength) => `${tests.filter((test) => test.strength === strength).length} ${strength}`,
  );
  const total =
    tests.length > 0
      ? `Found ${count(tests.length, 'test')}: ${tally.join(', ')}.`
      : 'No tests were found.';
  return asLines([...lines, total, describeResults({ tests, results })]);
}

function describeResults({ tests, results }: TestList): string {
  if (!results) return 'Results: not run (no test report was read; see --results).';
  const states = countStates(tests.flatMap(({ result }) => (result ? { state: result } : [])));
  const joined = `${results.cases - results.unjoined} of ${count(results.cases, 'case')}`;
  return `Results: ${states.join(', ') || 'none'}. Joined ${joined} in ${count(results.reports.length, 'report')}.`;
}
