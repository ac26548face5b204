/** The tag to paste into a test, written so that the test still runs. */

import { groupBy } from '../../../../collections';
import { languageOf } from '../../../../languages';
import type { Language } from '../../../../languages/language';
import { python } from '../../../../languages/python';
import { memoize } from '../../../../memoize';
import type { Tag } from '../../../../tests/projectTags';
import { languagesOf, likelyTestLanguages } from '../../../../tests/testLanguages';
import type { ObpiAudit } from '../model';
import type { ProjectAudit } from '../projectAudit';

export interface TagForm {
  readonly text: string;
  /** The names of the languages that it suits. */
  readonly languages: readonly string[];
}

/** One form, or several if the project gives no sign of the language that the test will be in. */
export function tagFormsFor(audit: ProjectAudit, obpi: ObpiAudit, requirement: string): TagForm[] {
  const tagged = obpi.requirements.flatMap(({ tags }) => tags.map(({ file }) => file.path));
  const own = languagesOf(tagged);
  const textIn = (language: Language): string =>
    language === python && usesDecorator(audit.tags)
      ? `@covers("${requirement}")`
      : `${language.lineComment} @covers ${requirement}`;
  return [...groupBy(own.length > 0 ? own : likelyTestLanguages(audit.project), textIn)].map(
    ([text, languages]) => ({ text, languages: languages.map(({ name }) => name) }),
  );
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
