import * as z from 'zod';
import type { Project } from '../project/project';
import { listTests } from '../tests/projectTests';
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
    }),
  ),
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
  const { tests, problems } = await listTests(project, isWanted);
  const entries = tests.map(({ file, test }) => ({
    id: test.id,
    file: file.path,
    line: lineNumber(file.locate(test.nameSpan)),
  }));
  const unreadable = project.unreadable().filter(({ location }) => isWanted(location.path));
  return { report: { tests: entries }, problems: [...unreadable, ...problems] };
}

export function formatTestList({ tests }: TestList): string {
  return asLines([
    ...tests.map(({ id, file, line }) => `${file}:${line}: ${id.slice(file.length + 1)}`),
    `Found ${count(tests.length, 'test')}.`,
  ]);
}
