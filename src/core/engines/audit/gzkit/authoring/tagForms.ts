/** The tag to paste into a test, written so that the test still runs. */

import { groupBy, unique } from '../../../../collections';
import { LANGUAGES, languageOf } from '../../../../languages';
import type { Language } from '../../../../languages/language';
import { python } from '../../../../languages/python';
import { memoize } from '../../../../memoize';
import { testFilesOf, type Tag } from '../../../../tests/projectTags';
import type { ObpiAudit } from '../model';
import type { ProjectAudit } from '../projectAudit';

export interface TagForm {
  readonly text: string;
  /** The names of the languages that it suits. */
  readonly languages: readonly string[];
}

const isSourcePath = (path: string): boolean => languageOf(path) !== undefined;

/** One form, or several if the project gives no sign of the language that the test will be in. */
export function tagFormsFor(audit: ProjectAudit, obpi: ObpiAudit, requirement: string): TagForm[] {
  const tagged = obpi.requirements.flatMap(({ tags }) => tags.map(({ file }) => file.path));
  const own = languagesOf(tagged);
  const textIn = (language: Language): string =>
    language === python && usesDecorator(audit.tags)
      ? `@covers("${requirement}")`
      : `${language.lineComment} @covers ${requirement}`;
  return [...groupBy(own.length > 0 ? own : likelyLanguages(audit), textIn)].map(
    ([text, languages]) => ({ text, languages: languages.map(({ name }) => name) }),
  );
}

/** Those of the project's tests, or else of its code, or else any. */
const likelyLanguages = memoize(({ project }: ProjectAudit): readonly Language[] => {
  const ofTests = languagesOf(testFilesOf(project).map(({ path }) => path));
  const languages = ofTests.length > 0 ? ofTests : languagesOf(project.paths(isSourcePath));
  return languages.length > 0 ? languages : LANGUAGES;
});

function languagesOf(paths: readonly string[]): Language[] {
  return unique(paths.flatMap((path) => languageOf(path) ?? []));
}

/** A decorator needs a definition, so it is offered only where the tests have one already. */
const usesDecorator = memoize((tags: readonly Tag[]): boolean =>
  tags.some(
    ({ file, location, isFixture }) =>
      !isFixture &&
      languageOf(file.path) === python &&
      /^\s*@covers\(/.test(file.line(location.range.start.line).text) &&
      // The same line in a docstring is no decorator.
      /(?<![@\w])covers\b(?:\(|\s*(?:[,)#=]|$))/m.test(file.text),
  ),
);
