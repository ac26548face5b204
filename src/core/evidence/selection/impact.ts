/** One step of a change's way through the code: from what is affected to what depends on that. */

import { EXPORT, WILDCARD } from '../../languages/names';
import { baseName, folderOf, isWithin, joinPath, stemOf } from '../../text/paths';
import {
  isFixtureFile,
  isPackageFile,
  type CodeFile,
  type CodeIndex,
  type Importer,
  type Place,
} from './codeIndex';
import type { Trait } from './statement';
import { hasWord } from './words';

/** Something that may behave differently after a change. */
export type Impact =
  | ({ readonly on: 'statement' } & Place)
  | NameImpact
  /** Loading the file, and so all that it declares and every file that loads it. */
  | { readonly on: 'loading'; readonly file: CodeFile }
  /** Some part of the file, which matters to code that gets at it without an import. */
  | { readonly on: 'file'; readonly file: CodeFile }
  /** Code that reaches other code by a way that cannot be followed. */
  | { readonly on: 'trait'; readonly trait: Trait; readonly file?: undefined };

/** What a name means in one file. */
interface NameImpact {
  readonly on: 'name';
  readonly file: CodeFile;
  readonly name: string;
  /** The file's name for the module that holds it, if it is used as `holder.name`. */
  readonly holder?: string | undefined;
  /** `inside` the file, `outside` it by import, or both. */
  readonly seen: 'inside' | 'outside' | 'both';
  /** It is gone at run time. Only such a name affects other types. */
  readonly isType: boolean;
}

/** Names that say nothing of which file is meant, unless the folder is named too. */
const COMMON_STEM = /^(?:index|main|mod|lib|__init__|__main__|conftest)$/;
const PROGRAM_PATH = /(?:^|\/)(?:bin\/|(?:cli|main|__main__)(?:\/index)?\.\w+$)/;

export function consequencesOf(impact: Impact, index: CodeIndex): Impact[] {
  switch (impact.on) {
    case 'statement':
      return ofStatement(impact, index);
    case 'name':
      return [
        ...(impact.seen === 'outside' ? [] : insideFile(impact)),
        ...(impact.seen === 'inside' ? [] : outsideFile(impact, index)),
      ];
    case 'loading':
      return ofLoading(impact.file, index);
    case 'file':
      return ofFile(impact.file, index);
    case 'trait':
      return index
        .withTrait(impact.trait)
        .filter(({ file }) => file.isTestCode || impact.trait === 'computed-import')
        .map(onStatement);
  }
}

export function onStatement({ file, statement }: Place): Impact {
  return { on: 'statement', file, statement };
}

export function onName(file: CodeFile, name: string, isType: boolean): Impact {
  return { on: 'name', file, name, seen: 'both', isType };
}

function ofStatement({ file, statement }: Place, index: CodeIndex): Impact[] {
  const { names, contracts = [], traits } = statement;
  // The tests inside a source file are no part of the program.
  if (traits.includes('inline-test')) return [];
  const declared = [...names, ...contracts.filter((name) => index.declarersOf(name).length > 0)];
  const impacts = declared.map((name) => onName(file, name, traits.includes('type')));
  if (traits.includes('effect')) impacts.push({ on: 'loading', file });
  if (!traits.includes('type')) impacts.push({ on: 'file', file });
  return impacts;
}

function insideFile(impact: NameImpact): Impact[] {
  const { file, name, holder, isType } = impact;
  const impacts: Impact[] = [];
  for (const statement of file.statements) {
    if (!isType && statement.traits.includes('type')) continue;
    const isPassed = holder !== undefined && hasWord(statement.passedImports, holder);
    if (isPassed || hasWord(statement.words, name)) impacts.push(onStatement({ file, statement }));
    if (!isType && hasWord(statement.wordsRunOnLoad, name)) impacts.push({ on: 'loading', file });
    for (const dependency of statement.imports ?? []) {
      const isLocal = dependency.module === undefined || isSeenEverywhere(file);
      if (isLocal && dependency.taken === (holder ?? name))
        impacts.push(...throughImport(impact, { file, statement, dependency }));
    }
  }
  return impacts;
}

function outsideFile(impact: NameImpact, index: CodeIndex): Impact[] {
  const { file, name, holder } = impact;
  const impacts = index.importersOf(file).flatMap((importer) => throughImport(impact, importer));
  for (const other of filesThatSee(file, index))
    if (other.statements.some((each) => hasWord(each.words, name) || each.imports))
      impacts.push({ ...impact, file: other, seen: 'inside' });

  // A module is an attribute of its package, whoever imported it.
  const { packageFile } = file.language.reach;
  const module = isPackageFile(file) ? folderOf(file.path) : file.path;
  const outer = packageFile && index.file(joinPath(folderOf(module), packageFile));
  if (outer && outer !== file && (holder === undefined || isPackageFile(file)))
    impacts.push({ ...impact, file: outer, holder: stemOf(module), seen: 'outside' });
  return impacts;
}

function throughImport(impact: NameImpact, importer: Importer): Impact[] {
  const { file, statement, dependency } = importer;
  const { taken, local } = dependency;
  if (!impact.isType && statement.traits.includes('type')) return [];
  if (taken !== undefined && taken !== (impact.holder ?? impact.name)) return [];
  if (local === undefined) return [onStatement(importer)];

  const seen = file.language.reach.exportsImports ? 'both' : 'inside';
  if (local === WILDCARD) {
    const isReexport = file.language.reach.visibility === undefined;
    return [{ ...impact, file, seen: isReexport ? 'both' : 'inside' }];
  }
  const bound = local.replace(EXPORT, '');
  const isRenamedForAll = isSeenEverywhere(file) && bound !== taken;
  const isHeld = taken === undefined || impact.holder !== undefined;
  return [
    {
      ...impact,
      file,
      ...(isHeld ? { holder: bound } : { name: bound }),
      seen: isRenamedForAll ? 'both' : bound === local ? seen : 'outside',
    },
  ];
}

function ofLoading(file: CodeFile, index: CodeIndex): Impact[] {
  const below = isPackageFile(file) ? filesBelow(file, index) : [];
  // Where names need no import, no import says who loads the file: only its names lead on.
  const sharers = isSeenEverywhere(file) ? [] : filesThatSee(file, index);
  const importers = index
    .importersOf(file)
    .filter((each) => !each.statement.traits.includes('type'));
  return [
    { on: 'file', file },
    ...file.statements.map((statement) => onStatement({ file, statement })),
    ...[...below, ...sharers].map((other): Impact => ({ on: 'loading', file: other })),
    ...importers.map(whenImportFails),
  ];
}

/** What is affected if the module that a statement imports no longer loads as it did. */
export function whenImportFails(importer: Importer): Impact {
  const { file, statement, dependency } = importer;
  const isOnlyText = dependency.local === undefined && statement.wordsRunOnLoad === undefined;
  return dependency.isDeferred || isOnlyText ? onStatement(importer) : { on: 'loading', file };
}

function ofFile(file: CodeFile, index: CodeIndex): Impact[] {
  const { path, isTestCode, statements, language } = file;
  const stem = stemOf(path);
  // Built JavaScript is named in place of its TypeScript source.
  const spellings = new Set([baseName(path), baseName(path).replace(/\.([cm]?)tsx?$/, '.$1js')]);
  const naming = [...spellings]
    .flatMap((name) => index.naming(name))
    .filter(({ statement }) => !statement.imports?.some(({ module }) => module?.includes(stem)))
    .filter(
      ({ statement }) =>
        !COMMON_STEM.test(stem) || hasWord(statement.pathParts, baseName(folderOf(path))),
    );
  const isProgram = PROGRAM_PATH.test(path) || statements.some((s) => s.traits.includes('entry'));
  const isImported =
    language.reach.visibility !== undefined ||
    index.importersOf(file).some((importer) => !importer.file.isTestCode);
  const traits: [Trait, boolean][] = [
    ['starts-process', isProgram],
    ['computed-import', !isImported && !isTestCode],
    ['drives-application', !isTestCode],
  ];
  return [
    ...naming.map(onStatement),
    ...traits.flatMap(([trait, applies]): Impact[] => (applies ? [{ on: 'trait', trait }] : [])),
  ];
}

/** The other files that can use a file's names with no import. */
function filesThatSee(file: CodeFile, index: CodeIndex): readonly CodeFile[] {
  if (isFixtureFile(file)) return filesBelow(file, index).filter(({ isTestCode }) => isTestCode);
  const { visibility } = file.language.reach;
  if (visibility === undefined) return [];
  return index
    .familyOf(file)
    .filter((other) => other !== file && (other.isTestCode || !file.isTestCode))
    .filter((other) => visibility === 'project' || folderOf(other.path) === folderOf(file.path));
}

function filesBelow(file: CodeFile, index: CodeIndex): CodeFile[] {
  const folder = folderOf(file.path);
  return index.familyOf(file).filter((other) => other !== file && isWithin(folder, other.path));
}

function isSeenEverywhere({ language }: CodeFile): boolean {
  return language.reach.visibility === 'project';
}
