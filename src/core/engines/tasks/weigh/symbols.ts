/** What the functions, types and other symbols that a task names say about it. */

import { declarationsOf, type Declaration } from '../../../evidence/named/declarations';
import { codeOf, filesNaming, isSourcePath, namesIn } from '../../../evidence/named/sourceCode';
import { isTestCode } from '../../../tests/testPaths';
import type { SourceFile } from '../../../text/sourceFile';
import type { NamedSymbol } from '../claims/names';
import type { Bearing, Evidence } from '../../../evidence/judgedClaim';
import { doubtAboutChange } from './files';
import { filterAsync, type Period, type Subject } from './subject';

/** A name in more files than this, none of them named, is too common to tell anything. */
const MAX_FILES_SEARCHED = 40;

/** `scope` holds the files that the task or its parent names. */
export async function weighSymbols(
  subject: Subject,
  period: Period,
  scope: readonly SourceFile[],
): Promise<Evidence[]> {
  const symbols = subject.claim.symbols.filter(({ role }) => role !== 'removed');
  const main = symbols.find(({ isCode, isInTitle }) => isCode && isInTitle);
  const weighed = await Promise.all(
    symbols.map((symbol) => {
      const isNeeded =
        symbol === main || (symbol.role === 'made' && (symbol.isCode || symbol.isInTitle));
      return weighSymbol({ subject, period, scope, symbol, isNeeded });
    }),
  );
  return weighed.filter((each) => each !== undefined);
}

interface Search {
  readonly subject: Subject;
  readonly period: Period;
  readonly scope: readonly SourceFile[];
  readonly symbol: NamedSymbol;
  /** The task is about this symbol, and does not only mention it. */
  readonly isNeeded: boolean;
}

async function weighSymbol(search: Search): Promise<Evidence | undefined> {
  const { subject, scope, symbol, isNeeded } = search;
  const { name } = symbol;
  const inScope = scope.filter((file) => namesIn(file).has(name));
  // A document cannot declare a name. It can only speak of it.
  if (scope.length > 0 && !scope.some(({ path }) => isSourcePath(path)))
    return isNeeded && inScope.length === 0
      ? about('unproven', `${name} is not in the file that the task names.`)
      : undefined;

  const [declaration] = await declarationsFor(search, inScope);
  if (declaration) return weighDeclaration(search, declaration);
  if (!isNeeded && !symbol.isInTitle && !symbol.isDefinition) return undefined;
  if (inScope.length === 0 && filesNaming(subject.project, name).length === 0)
    return weighMissing(search);
  if (isNeeded)
    return about(
      'unproven',
      `${name} is used, but no definition of it was found among the changes for this task list.`,
    );
  return undefined;
}

async function declarationsFor(
  search: Search,
  inScope: readonly SourceFile[],
): Promise<Declaration[]> {
  const { subject, period, symbol, isNeeded } = search;
  const { project } = subject;
  const declaredIn = async (files: readonly SourceFile[]): Promise<Declaration[]> => {
    const all = (
      await Promise.all(files.map((file) => declarationsOf(symbol.name, file, project.host)))
    ).flat();
    // `const { save } = …` and `save: mock` are no definitions of a function.
    const defined = all.filter(({ kind }) => kind !== 'value');
    return defined.length > 0
      ? defined
      : all.filter((each) => !symbol.isDefinition || isBinding(each));
  };
  const here = await declaredIn(inScope);
  if (here.length > 0 || (!isNeeded && !symbol.isDefinition)) return ofOwner(search, here);

  const naming = filesNaming(project, symbol.name).filter(
    ({ path }) => !isTestCode(path, project.config().paths),
  );
  const workedOn = await filterAsync(naming.slice(0, MAX_FILES_SEARCHED), (file) =>
    period.wasWorkedOn(file),
  );
  const ofWork = await declaredIn(workedOn);
  if (ofWork.length > 0 || naming.length > MAX_FILES_SEARCHED) return ofOwner(search, ofWork);
  const anywhere = ofOwner(search, await declaredIn(naming)).filter(({ kind }) => kind !== 'value');
  return anywhere.length === 1 ? anywhere : [];
}

function isBinding({ file, start }: Declaration): boolean {
  return /\w $/.test(file.text.slice(Math.max(0, start - 2), start));
}

/** "Add `save` to `Store`" is not met by the `save` of another type. */
function ofOwner({ subject, symbol }: Search, declarations: Declaration[]): Declaration[] {
  const named = [subject, subject.parent].flatMap((each) => each?.claim.symbols ?? []);
  const owners = symbol.owner === undefined ? named.map(({ name }) => name) : [symbol.owner];
  const owned = declarations.filter(({ owner }) => owner !== undefined && owners.includes(owner));
  if (owned.length > 0) return owned;
  const isMember = /^[A-Z]/.test(symbol.owner ?? '') || declarations.length > 1;
  return isMember ? declarations.filter(({ owner }) => owner === undefined) : declarations;
}

async function weighDeclaration(search: Search, declaration: Declaration): Promise<Evidence> {
  const { subject, period, scope, symbol, isNeeded } = search;
  const { file, name, kind } = declaration;
  const at = (bearing: Bearing, message: string): Evidence => ({
    ...about(bearing, message),
    location: file.locate(file.lineNear(declaration.start)),
  });
  if (declaration.isStub() && !subject.claim.allowsStub)
    return at(isNeeded ? 'doubts' : 'unproven', `${name} in ${file.path} does nothing.`);

  const isAbsentWhereSaid = scope.length > 0 && !scope.some((each) => namesIn(each).has(name));
  if (isNeeded && isAbsentWhereSaid)
    return at(
      'unproven',
      `${name} is defined in ${file.path}, but the task's file never names it.`,
    );

  const isWhereSaid = symbol.role === 'made' && scope.includes(file) && kind !== 'value';
  // Any file may have a key or a parameter of this name.
  const isIncidental = kind === 'value' && !scope.includes(file) && !isBinding(declaration);
  const isWork =
    isWhereSaid || (period.paths ? await period.wasWorkedOn(file) : symbol.role === 'made');
  const maySupport = isNeeded && isWork && !isIncidental;
  // That a function is there shows that it was made, but not that it was changed as the task says.
  const doubt =
    maySupport && symbol.role !== 'made' && (await doubtAboutChange(file, subject, period));
  if (doubt) return at('context', `${name} is defined in ${file.path}, which ${doubt}.`);

  const unused =
    kind !== 'value' && isUnused(subject, declaration) ? ' No other code names it.' : '';
  return at(maySupport ? 'supports' : 'context', `${name} is defined in ${file.path}.${unused}`);
}

function isUnused({ project }: Subject, { file, name }: Declaration): boolean {
  const code = codeOf(file);
  return code.indexOf(name) === code.lastIndexOf(name) && filesNaming(project, name).length === 1;
}

async function weighMissing({
  subject,
  period,
  scope,
  symbol,
  isNeeded,
}: Search): Promise<Evidence> {
  const { paths, tick } = period;
  const { name, role, isDefinition } = symbol;
  for (const { path } of isNeeded ? scope : []) {
    const then = tick && (await paths?.fileAt(path, tick));
    if (then && namesIn(then).has(name))
      return about('changed', `${name} was in ${path} when the task was ticked, and is now gone.`);
  }
  const isType = symbol.isCode && symbol.isInTitle && /^[A-Z][a-z]+[A-Z]/.test(name);
  const isExpected = role === 'made' && (isDefinition || isType) && !subject.claim.isHedged;
  return about(isExpected ? 'doubts' : 'unproven', `${name} is nowhere in the code.`);
}

function about(bearing: Bearing, message: string): Evidence {
  return { kind: 'symbol', bearing, message };
}
