import { concat, groupBy, unique } from '../collections';
import { languageOf } from '../languages';
import { memoize } from '../memoize';
import type { Paths } from '../project/config';
import type { Project } from '../project/project';
import { versionOf } from '../specs/gzkit/ids';
import { compareText } from '../text/order';
import { baseName, extensionOf } from '../text/paths';
import { comparePositions, type Location } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { readTestFile, type TestCase, type TestFile } from './testFile';
import { isTestPath } from './testPaths';

/** One test's claim to cover one REQ. */
export interface Tag {
  readonly requirement: string;
  readonly location: Location;
  readonly file: SourceFile;
  readonly test: TestCase;
  /** Behave tags count for coverage, but are not `@covers` tags and are not checked for backfill. */
  readonly isScenario: boolean;
  readonly isFixture: boolean;
}

export function testName({ test, file }: Tag): string {
  return test.names.length > 0 ? test.names.join(' › ') : baseName(file.path);
}

/** Every file that may hold a test. */
export const testFilesOf = memoize((project: Project): readonly SourceFile[] => {
  const { paths } = project.config();
  return project.select({
    key: ['test files', paths],
    isWanted: (path) => mayHoldTests(path, paths),
    holds: ({ path, text }) =>
      isTestPath(path, paths) || languageOf(path)?.tests.inlineMarker?.test(text) === true,
  });
});

/** The ADR versions whose REQs a file mentions. Files that mention none are never parsed. */
const versionsIn = memoize((file: SourceFile): string[] =>
  unique(file.text.match(/REQ-\d+\.\d+\.\d+/gi) ?? []).flatMap((id) => versionOf(id) ?? []),
);

const filesByVersion = memoize((project: Project) => {
  const mentions = testFilesOf(project).flatMap((file) =>
    versionsIn(file).map((version) => ({ version, file })),
  );
  return groupBy(mentions, ({ version }) => version);
});

/** The test files that mention a REQ of one of these ADR versions, or of any, in path order. */
export function filesMentioning(project: Project, versions?: readonly string[]): SourceFile[] {
  const index = filesByVersion(project);
  const mentions = (versions ?? [...index.keys()]).flatMap((version) => index.get(version) ?? []);
  const files = unique(mentions.map(({ file }) => file));
  return files.sort((a, b) => compareText(a.path, b.path));
}

/** The tags in those files, in path order and then in line order. */
export async function readTags(project: Project, files: readonly SourceFile[]): Promise<Tag[]> {
  const { paths } = project.config();
  const tagsByFile = await Promise.all(
    files.map(async (file) => {
      const read = await readTestFile(file, project.host).catch((error: unknown) => {
        project.refuse(file.path, error);
        return undefined;
      });
      const tags = read ? tagsIn(file)(read) : [];
      return isTestPath(file.path, paths) ? tags : tags.filter(({ test }) => test.isInlineTest);
    }),
  );
  return concat(tagsByFile);
}

/** A tag stays the same object for as long as its file does, so results can be keyed by it. */
const tagsIn = memoize((file: SourceFile) =>
  memoize((testFile: TestFile) => listTags(file, testFile)),
);

function listTags(file: SourceFile, { tests }: TestFile): Tag[] {
  const isScenario = extensionOf(file.path) === 'feature';
  return tests
    .flatMap((test) =>
      test.tags.map(({ requirement, range, isFixture }) => {
        const location = { path: file.path, range };
        return { requirement, location, file, test, isScenario, isFixture };
      }),
    )
    .sort((a, b) => comparePositions(a.location.range.start, b.location.range.start));
}

export function mayHoldTests(path: string, paths: Paths): boolean {
  return isTestPath(path, paths) || languageOf(path)?.tests.inlineMarker !== undefined;
}
