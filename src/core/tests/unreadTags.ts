/** Text that looks like a tag, but is not among the project's tags. */

import { concat } from '../collections';
import { languageOf, OTHER_LANGUAGES } from '../languages';
import { memoize } from '../memoize';
import { fileFacts } from '../project/facts';
import type { Project } from '../project/project';
import { citationKey } from '../specs/citations';
import { extensionOf } from '../text/paths';
import type { Location } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { tagsInProse } from './tagSyntax';
import { readTestFile } from './testFile';
import { isTestPath } from './testPaths';

export interface UnreadTag {
  readonly cause: 'malformed' | 'outside-tests' | 'other-language';
  /** The requirement's id. For a malformed tag, what is written in its place. */
  readonly id: string;
  readonly location: Location;
}

function isParsed(path: string): boolean {
  return languageOf(path) !== undefined || extensionOf(path) === 'feature';
}

function isSource(path: string): boolean {
  return isParsed(path) || OTHER_LANGUAGES.has(extensionOf(path)) || /\.(?:sh|bats)$/.test(path);
}

const mayHaveTags = fileFacts('may have tags', ({ text }) => /[@[.:]covers\b|@REQ/i.test(text));

/** Given `words`, only the files that hold one of them are parsed. */
export function findUnreadTags(project: Project, words?: readonly string[]): Promise<UnreadTag[]> {
  // A part of its own, so that a source file which cannot be read fails no audit.
  const part = project.part('unread tags');
  return words
    ? findIn(part, ({ text }) => words.some((word) => text.includes(word)))
    : findInPart(part);
}

const findInPart = memoize((project: Project) => findIn(project, () => true));

async function findIn(
  project: Project,
  isWanted: (file: SourceFile) => boolean,
): Promise<UnreadTag[]> {
  const files = project
    .files(isSource)
    .filter((file) => mayHaveTags(file, project.host) && isWanted(file));
  // A test file that cannot be parsed is reported by the reader of its tags.
  return concat(await Promise.all(files.map((file) => unreadIn(project, file).catch(() => []))));
}

async function unreadIn(project: Project, file: SourceFile): Promise<UnreadTag[]> {
  const { path } = file;
  if (!isParsed(path))
    return tagsInProse(file.text, 0).flatMap((tag) =>
      tag.requirements.map((citation) => ({
        cause: 'other-language',
        id: citationKey(citation),
        location: file.locate(tag),
      })),
    );

  const { tests, malformedTags } = await readTestFile(file, project.host);
  const isTestFile = isTestPath(path, project.config().paths);
  const outside = isTestFile ? [] : tests.filter(({ isInlineTest }) => !isInlineTest);
  const holdsTests = isTestFile || outside.length < tests.length;
  return [
    ...(holdsTests ? malformedTags : []).map(({ id, range }): UnreadTag => ({
      cause: 'malformed',
      id,
      location: { path, range },
    })),
    ...outside
      .flatMap(({ tags }) => tags)
      .map(({ citation, range }): UnreadTag => ({
        cause: 'outside-tests',
        id: citationKey(citation),
        location: { path, range },
      })),
  ];
}
