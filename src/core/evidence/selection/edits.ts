/** What was edited in a source file, statement by statement. */

import { EXPORT, WILDCARD } from '../../languages/names';
import type { CodeFile, CodeIndex } from './codeIndex';
import { onName, onStatement, whenImportFails, type Impact } from './impact';
import type { Member, Statement } from './statement';

/** One edited thing, and what it affects at once. */
export interface Edit {
  readonly path: string;
  /** For messages: a symbol's name, or else the path. */
  readonly label: string;
  readonly impacts: readonly Impact[];
  /** Set for a declaration that is still there. */
  readonly statement?: Statement;
  readonly member?: Member | undefined;
}

export function editsBetween(
  before: readonly Statement[],
  file: CodeFile,
  index: CodeIndex,
): Edit[] {
  const digestsOf = (all: readonly (Statement | Member)[]): Set<string> =>
    new Set(all.map(({ digest }) => digest));
  const [oldDigests, newDigests] = [digestsOf(before), digestsOf(file.statements)];
  const added = file.statements.filter(({ digest }) => !oldDigests.has(digest));
  const removed = before.filter(({ digest }) => !newDigests.has(digest));

  const edits = added.flatMap((statement) => {
    const earlier = before.filter(({ names }) => names[0] === statement.names[0]);
    const oldMembers = digestsOf(earlier.flatMap(({ members }) => members ?? []));
    const members = statement.members?.filter(({ digest }) => !oldMembers.has(digest)) ?? [];
    return members.length > 0
      ? members.map((member) => editOf(file, statement, member))
      : editOf(file, statement);
  });
  const isLoadedDifferently =
    removed.some(hasEffect) ||
    added.some(
      ({ loadDigest }) => loadDigest && !before.some((old) => old.loadDigest === loadDigest),
    ) ||
    added.some(({ traits }) => traits.includes('syntax-error')) ||
    orderOf(before, newDigests) !== orderOf(file.statements, oldDigests);
  return [
    ...edits,
    ...removals(removed, added, file, index),
    ...(isLoadedDifferently ? [wholeFileEdit(file)] : []),
  ];
}

/** The edits that someone may make to a symbol, or to any part of a file. */
export function editsWithin(file: CodeFile, qualifiedName: string | undefined): Edit[] {
  const [outer = '', inner] = qualifiedName?.split('.') ?? [];
  const declaring = file.statements.filter(({ names }) => names.includes(outer));
  const ofMember = declaring.flatMap((statement) =>
    (statement.members ?? [])
      .filter(({ name }) => name === inner)
      .map((member) => editOf(file, statement, member)),
  );
  if (ofMember.length > 0) return ofMember;
  if (declaring.length > 0) return declaring.map((statement) => editOf(file, statement));
  const named = file.statements.filter(({ names }) => names.length > 0);
  return [...named.map((statement) => editOf(file, statement)), wholeFileEdit(file)];
}

export function wholeFileEdit(file: CodeFile): Edit {
  return { path: file.path, label: file.path, impacts: [{ on: 'loading', file }] };
}

function editOf(file: CodeFile, statement: Statement, member?: Member): Edit {
  const isType = statement.traits.includes('type');
  const impacts = [
    onStatement({ file, statement }),
    ...importedBy(statement).map((name) => onName(file, name, isType)),
  ];
  if (!member && hasEffect(statement)) impacts.push({ on: 'loading', file });
  const name = statement.names.find((each) => each !== 'default');
  if (name === undefined) return { path: file.path, label: file.path, impacts };
  const label = member ? `${name}.${member.name}` : name;
  return { path: file.path, label, impacts, statement, member };
}

/** A name that is gone affects its users, and breaks any file that still imports it. */
function removals(
  removed: readonly Statement[],
  added: readonly Statement[],
  file: CodeFile,
  index: CodeIndex,
): Edit[] {
  const boundBy = (statement: Statement): string[] => [
    ...statement.names,
    ...importedBy(statement),
  ];
  const rewritten = new Set(added.flatMap(boundBy));
  const remaining = new Set(file.statements.flatMap(boundBy));
  return removed.flatMap((statement) =>
    boundBy(statement)
      .filter((name) => !rewritten.has(name))
      .map((name) => {
        const broken = index
          .importersOf(file)
          .filter(({ dependency }) => dependency.taken === name && !remaining.has(name));
        const impacts = [
          onName(file, name, statement.traits.includes('type')),
          ...broken.map(whenImportFails),
        ];
        return { path: file.path, label: name, impacts };
      }),
  );
}

/** The names that a statement's imports bind for the whole file. */
function importedBy({ imports = [] }: Statement): string[] {
  return imports.flatMap(({ local, isDeferred }) =>
    local === undefined || isDeferred ? [] : local.replace(EXPORT, ''),
  );
}

/** No name tells who depends on a wildcard import. */
function hasEffect(statement: Statement): boolean {
  return (
    statement.traits.includes('effect') || importedBy(statement).some((name) => name === WILDCARD)
  );
}

/** The order of the statements that both versions have. */
function orderOf(statements: readonly Statement[], shared: ReadonlySet<string>): string {
  return statements.flatMap(({ digest }) => (shared.has(digest) ? digest : [])).join();
}
