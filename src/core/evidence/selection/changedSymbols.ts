import { uniqueBy } from '../../collections';
import type { CodeIndex } from './codeIndex';
import type { Edit } from './edits';
import type { ChangedSymbol, TestSelection } from './model';
import { hasWord } from './words';

/** The edited production code, and the part of it that no test reaches. */
export function changedSymbols(
  edits: readonly Edit[],
  index: CodeIndex,
  leadsToTest: (edit: Edit) => boolean,
): Pick<TestSelection, 'changed' | 'unreached'> {
  const ofProduction = edits.filter(
    ({ path, statement }) =>
      statement?.traits.every((trait) => trait !== 'type' && trait !== 'inline-test') &&
      !index.file(path)?.isTestCode,
  );
  const unreached = ofProduction.filter(
    (edit) => !leadsToTest(edit) || isUnusedMember(edit, index),
  );
  return { changed: symbolsOf(ofProduction, index), unreached: symbolsOf(unreached, index) };
}

/** Tests may well use a type, and still never call one of its members. */
function isUnusedMember({ statement, member }: Edit, index: CodeIndex): boolean {
  if (!member || member.isUsedWithin) return false;
  return !index
    .places()
    .some((each) => each.statement !== statement && hasWord(each.statement.words, member.name));
}

function symbolsOf(edits: readonly Edit[], index: CodeIndex): ChangedSymbol[] {
  return uniqueBy(edits, ({ path, label }) => `${path} ${label}`).map(
    ({ path, label, statement, member }) => ({
      path,
      name: label,
      line: (member ?? statement)?.line ?? 1,
      hasNamesake: index.declarersOf(label).some((file) => file.path !== path && !file.isTestCode),
    }),
  );
}
