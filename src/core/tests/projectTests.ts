import { concat } from '../collections';
import { cannotRead } from '../project/fileStore';
import type { PathTest } from '../project/listing';
import type { Project } from '../project/project';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import type { TestCase } from './model';
import { testFilesOf } from './projectTags';
import { readTestFile } from './testFile';

/** A test that a runner collects, with its file. A `Tag` has the same two fields. */
export interface FoundTest {
  readonly file: SourceFile;
  readonly test: TestCase;
}

export interface TestListing {
  /** In the order of the files, and then of their lines. */
  readonly tests: readonly FoundTest[];
  /** The files that could not be parsed. */
  readonly problems: readonly Problem[];
}

/** The project's tests, tagged or not. Only the files that `isWanted` accepts are parsed. */
export async function listTests(
  project: Project,
  isWanted: PathTest = () => true,
): Promise<TestListing> {
  const problems: Problem[] = [];
  const files = testFilesOf(project).filter(({ path }) => isWanted(path));
  const testsByFile = await Promise.all(
    files.map(async (file) => {
      try {
        const { tests } = await readTestFile(file, project.host);
        return tests.filter(({ kind }) => kind === 'test').map((test) => ({ file, test }));
      } catch (error) {
        problems.push(cannotRead(file.path, error));
        return [];
      }
    }),
  );
  return { tests: concat(testsByFile), problems };
}
