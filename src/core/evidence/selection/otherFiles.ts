/** What a change to a file other than source code means for the tests. */

import { OTHER_LANGUAGES } from '../../languages';
import { isVendored } from '../../graph/sources';
import { ancestorsOf, baseName, extensionOf, folderOf, isWithin, stemOf } from '../../text/paths';
import type { CodeIndex, Place } from './codeIndex';
import type { Edit } from './edits';
import { onStatement, type Impact } from './impact';
import { hasWord } from './words';

const anyName = (names: string): RegExp =>
  new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`, 'i');

/** The settings of a test runner, which may name files that it loads before every test. */
const RUNNER_SETTINGS = anyName(String.raw`
  (?:vite|vitest|jest|ava|playwright|cypress|karma)(?:\.\w+)*\.(?:config|conf|workspace)(?:\.\w+)+
  \.mocharc(?:\.\w+)? package\.json bunfig\.toml \.?pytest\.(?:ini|toml) pyproject\.toml tox\.ini setup\.cfg`);

/** Dependencies, and how the code is compiled. */
const BUILD_SETTINGS = anyName(String.raw`
  package-lock\.json npm-shrinkwrap\.json pnpm-(?:lock|workspace)\.yaml .*\.lockb? deno\.jsonc?
  [tj]sconfig.*\.json babel\.config\.\w+ \.babelrc.* \.swcrc \.env(?:\.test.*|\.local)? \.nvmrc
  \.(?:node|python)-version \.tool-versions setup\.py Pipfile (?:.*[-_])?(?:requirements|constraints).*\.(?:txt|in)
  go\.(?:mod|sum|work) Cargo\.toml build\.rs rust-toolchain(?:\.toml)? pom\.xml .*\.gradle(?:\.kts)?
  gradle\.properties .*\.versions\.toml`);

/** Files for people and for other tools. Only a test that names one depends on it. */
const NOT_FOR_THE_PROGRAM = anyName(String.raw`
  .*\.(?:mdx?|markdown|rst|adoc|png|jpe?g|gif|svg|ico|webp|pdf) (?:licen[cs]e|notice|authors|codeowners|changelog).*
  \..* specwarden.*\.json mkdocs\.ya?ml`);
const TOOL_FOLDER = /^(?:\.[^/]+|docs?|specs|openspec|_bmad[^/]*)\//;

export function isRunnerSettings(path: string): boolean {
  return RUNNER_SETTINGS.test(baseName(path)) && !isVendored(path);
}

export function isSettings(path: string): boolean {
  return isRunnerSettings(path) || BUILD_SETTINGS.test(baseName(path));
}

/** Undefined if the file may matter to the program, but nothing shows which code reads it. */
export function editOfData(path: string, index: CodeIndex): Edit | undefined {
  const isBesideCode = ancestorsOf(path).some(
    (folder) => folder !== '' && index.files.some((file) => folderOf(file.path) === folder),
  );
  const isDocument = TOOL_FOLDER.test(path) || NOT_FOR_THE_PROGRAM.test(baseName(path));
  const readers =
    isDocument && (!isBesideCode || TOOL_FOLDER.test(path))
      ? testsThatName(path, index)
      : readersOf(path, index);
  const impacts = [...snapshotOwners(path, index), ...readers.flatMap(impactsOfReading(path))];
  return impacts.length > 0 || isDocument ? { path, label: path, impacts } : undefined;
}

/** Code may name the file itself, or build its name, or read a whole folder. */
function readersOf(path: string, index: CodeIndex): readonly Place[] {
  const byName = index.naming(baseName(path));
  if (OTHER_LANGUAGES.has(extensionOf(path)) || isVendored(path)) return byName;
  const folders = ancestorsOf(path).filter(
    (folder) => !index.files.some((file) => isWithin(folder, file.path) && !isPlaceholder(file)),
  );
  const byFolder = folders.flatMap((folder) => index.naming(baseName(folder)));
  return [...byName, ...index.naming(stemOf(path)), ...byFolder];
}

function isPlaceholder({ path }: { path: string }): boolean {
  return stemOf(path) === '__init__';
}

function testsThatName(path: string, index: CodeIndex): Place[] {
  const folders = folderOf(path).split('/').filter(Boolean);
  return index
    .naming(folders.at(-1) ?? path)
    .filter(({ file }) => file.isTestCode)
    .filter(({ file }) =>
      folders.every((folder) =>
        file.statements.some(({ pathParts }) => hasWord(pathParts, folder)),
      ),
    );
}

function impactsOfReading(path: string): (reader: Place) => Impact[] {
  return (reader) => {
    const { imports, wordsRunOnLoad } = reader.statement;
    const isReadOnLoad =
      imports?.some(({ module }) => module?.endsWith(baseName(path))) === true ||
      hasWord(wordsRunOnLoad, stemOf(path));
    return [isReadOnLoad ? { on: 'loading', file: reader.file } : onStatement(reader)];
  };
}

/** `__snapshots__/loans.test.ts.snap` belongs to `loans.test.ts`, and `test_loans.ambr` likewise. */
function snapshotOwners(path: string, index: CodeIndex): Impact[] {
  if (!/snapshots(?:__)?\//.test(path)) return [];
  return index.files
    .filter((file) => isWithin(folderOf(file.path), path) && path.includes(stemOf(file.path)))
    .map((file) => ({ on: 'loading', file }));
}
