import { concat, uniqueBy } from '../collections';
import { languageOf } from '../languages';
import { memoize } from '../memoize';
import type { Paths } from '../project/config';
import { fileFacts } from '../project/facts';
import { cannotRead } from '../project/fileStore';
import type { Project } from '../project/project';
import { citationKey, withoutSpan } from '../specs/citations';
import { findFeatureIds } from '../specs/featureIds';
import { featuresOf, findIdMentions } from '../specs/formats';
import type { Citation } from '../specs/model';
import { baseName, extensionOf } from '../text/paths';
import { comparePositions, type Location } from '../text/position';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import type { TestCase, TestFile } from './model';
import { readTestFile, testsIn } from './testFile';
import { isTestPath } from './testPaths';

/** One test's claim to cover one requirement. */
export interface Tag {
  /** The requirement's id, after its scope if the tag gives one. */
  readonly requirement: string;
  readonly citation: Citation;
  readonly location: Location;
  readonly file: SourceFile;
  /** What the tag is written on. That may be a group, a helper or the file. */
  readonly test: TestCase;
  /** The tests that it stands on: the tagged test, or those inside the tagged group or file. */
  readonly tests: readonly TestCase[];
  /** Behave tags count for coverage, but are not `@covers` tags and are not checked for backfill. */
  readonly isScenario: boolean;
  readonly isFixture: boolean;
}

export interface TagReading {
  /** In the order of the files, and then of their lines. */
  readonly tags: readonly Tag[];
  /** The files that could not be parsed. */
  readonly problems: readonly Problem[];
}

export function testName({ test, file }: Tag): string {
  return test.names.length > 0 ? test.names.join(' › ') : baseName(file.path);
}

/** Test files, and source files in a language that keeps tests inside them. */
export const mayHoldTests = memoize(
  (paths: Paths) =>
    (path: string): boolean =>
      isTestPath(path, paths) || languageOf(path)?.tests.inlineMarker !== undefined,
);

const hasInlineTests = fileFacts(
  'inline tests',
  ({ path, text }) => languageOf(path)?.tests.inlineMarker?.test(text) === true,
);

export function holdsTests(project: Project, file: SourceFile): boolean {
  if (isTestPath(file.path, project.config().paths)) return true;
  return (
    languageOf(file.path)?.tests.inlineMarker !== undefined && hasInlineTests(file, project.host)
  );
}

/** Every file that holds tests, in path order. */
export const testFilesOf = memoize((project: Project): readonly SourceFile[] =>
  project.files(mayHoldTests(project.config().paths)).filter((file) => holdsTests(project, file)),
);

/** The requirements that a file names anywhere in its text. Finding them needs no parse. */
export const requirementsNamedIn = fileFacts('requirements named', ({ text }): Citation[] =>
  uniqueBy(
    findIdMentions(text).filter(({ isRequirement }) => isRequirement),
    citationKey,
  ).map(withoutSpan),
);

/** The test files that are worth parsing for tags. */
export function filesNamingRequirements(project: Project): SourceFile[] {
  const citing = new Set(filesCitingFeatures(project));
  return testFilesOf(project).filter(
    (file) => citing.has(file) || requirementsNamedIn(file, project.host).length > 0,
  );
}

const citesFeature = fileFacts('cites a feature', (file) => findFeatureIds(file).length > 0);

export function filesCitingFeatures(project: Project): SourceFile[] {
  if (featuresOf(project).length === 0) return [];
  return testFilesOf(project).filter((file) => citesFeature(file, project.host));
}

export async function readTags(
  project: Project,
  files: readonly SourceFile[],
): Promise<TagReading> {
  const { paths } = project.config();
  const problems: Problem[] = [];
  const tagsByFile = await Promise.all(
    files.map(async (file) => {
      try {
        const tags = tagsIn(file)(await readTestFile(file, project.host));
        return isTestPath(file.path, paths) ? tags : tags.filter(({ test }) => test.isInlineTest);
      } catch (error) {
        problems.push(cannotRead(file.path, error));
        return [];
      }
    }),
  );
  return { tags: concat(tagsByFile), problems };
}

/** A tag stays the same object for as long as its file does, so results can be keyed by it. */
const tagsIn = memoize((file: SourceFile) =>
  memoize((testFile: TestFile) => listTags(file, testFile)),
);

function listTags(file: SourceFile, testFile: TestFile): Tag[] {
  const isScenario = extensionOf(file.path) === 'feature';
  return testFile.tests
    .flatMap((test) =>
      test.tags.map(({ citation, range, isFixture }) => ({
        requirement: citationKey(citation),
        citation,
        location: { path: file.path, range },
        file,
        test,
        tests: testsIn(testFile, test),
        isScenario,
        isFixture,
      })),
    )
    .sort((a, b) => comparePositions(a.location.range.start, b.location.range.start));
}
