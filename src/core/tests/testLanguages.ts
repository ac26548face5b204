import { unique } from '../collections';
import { LANGUAGES, languageOf } from '../languages';
import type { Language } from '../languages/language';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import { testFilesOf } from './projectTags';

const isSourcePath = (path: string): boolean => languageOf(path) !== undefined;

/** Those of the project's tests, or else of its code, or else any. */
export const likelyTestLanguages = memoize((project: Project): readonly Language[] => {
  const ofTests = languagesOf(testFilesOf(project).map(({ path }) => path));
  const languages = ofTests.length > 0 ? ofTests : languagesOf(project.paths(isSourcePath));
  return languages.length > 0 ? languages : LANGUAGES;
});

export function languagesOf(paths: readonly string[]): Language[] {
  return unique(paths.flatMap((path) => languageOf(path) ?? []));
}
