/** Tells whether a piece of a test is about code that the same change takes away. */

import { codeOf, isSourcePath, namesIn, sourceFilesOf } from '../../../evidence/named/sourceCode';
import { definitionsIn } from '../../../evidence/named/declarations';
import { changedFilesOf, earlierFilesOf, type ProjectChange } from '../../../history/change';
import { lazy } from '../../../memoize';
import { isTestCode } from '../../../tests/testPaths';
import { stemOf } from '../../../text/paths';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';

const NAME = /[A-Za-z_$][\w$]*/g;
const STRING = /"([^"\n]{4,200})"|'([^'\n]{4,200})'|`([^`\n]{4,200})`/g;
/** As `dueDate` or `due_date`. A plain word such as `result` may be anyone's variable. */
const COMPOUND_NAME = /[a-z\d](?:_[a-z]|[A-Z])|[A-Z]_[A-Z]/;

export type IsAboutRemovedCode = (file: SourceFile, span: Span) => boolean;

export async function removedCodeOf(change: ProjectChange): Promise<IsAboutRemovedCode> {
  const { base, head } = change;
  const isProduction = ({ path }: SourceFile): boolean =>
    isSourcePath(path) && !isTestCode(path, head.config().paths);
  const earlier = earlierFilesOf(change).filter(isProduction);
  const changed = changedFilesOf(change).filter(isProduction);
  const definedIn = async (files: readonly SourceFile[]): Promise<Set<string>> => {
    const byFile = await Promise.all(files.map((file) => definitionsIn(file, base.host)));
    return new Set(byFile.flat().map(({ name }) => name));
  };
  const [wasDefined, isDefined] = await Promise.all([definedIn(earlier), definedIn(changed)]);
  const deletedStems = earlier
    .filter(({ path }) => !head.file(path))
    .map(({ path }) => stemOf(path))
    .filter((stem) => !changed.some(({ path }) => stemOf(path) === stem));
  const remaining = lazy(() => sourceFilesOf(head).filter(isProduction));

  const isRemovedName = (name: string): boolean =>
    (wasDefined.has(name) && !isDefined.has(name)) ||
    (COMPOUND_NAME.test(name) &&
      earlier.some((file) => namesIn(file).has(name)) &&
      !changed.some((file) => namesIn(file).has(name)));
  const isRemovedText = (text: string): boolean =>
    deletedStems.some((stem) => stemOf(text) === stem) ||
    (earlier.some((file) => codeOf(file).includes(text)) &&
      !remaining().some((file) => codeOf(file).includes(text)));

  return (file, { start, end }) => {
    const code = codeOf(file).slice(start, end);
    const texts = [...code.matchAll(STRING)].map(([, ...forms]) => forms.find(Boolean) ?? '');
    return (code.match(NAME) ?? []).some(isRemovedName) || texts.some(isRemovedText);
  };
}
