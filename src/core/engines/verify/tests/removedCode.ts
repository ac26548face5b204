/** Tells whether a test, or a piece of one, is about code that the same change takes away. */

import { groupBy } from '../../../collections';
import { definitionsIn } from '../../../evidence/named/declarations';
import { codeOf, isSourcePath, sourceFilesOf } from '../../../evidence/named/sourceCode';
import { changedFilesOf, earlierFilesOf, type ProjectChange } from '../../../history/change';
import { lazy } from '../../../memoize';
import type { Project } from '../../../project/project';
import { holdsTests } from '../../../tests/projectTags';
import type { FoundTest } from '../../../tests/projectTests';
import { readTestFile } from '../../../tests/testFile';
import { isTestCode } from '../../../tests/testPaths';
import { stemOf } from '../../../text/paths';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';

const NAME = /[A-Za-z_$][\w$]*/g;
const STRING = /"[^"\n]{0,500}"|'[^'\n]{0,500}'|`[^`\n]{0,500}`/g;
const SHORTEST_TEXT = 4;
/** As `dueDate` or `due_date`. A plain word such as `result` may be anyone's variable. */
const COMPOUND_NAME = /[a-z\d](?:_[a-z]|[A-Z])|[A-Z]_[A-Z]/;
/** The end of a target such as "depot.mail.send". */
const MOCKED_NAME = /^\w+(?:\.\w+)+\.(\w+)$/;
const NAMED_ARGUMENT = /(?<=[(,]\s{0,40})\w{1,100}(?==[^=])/g;
const ASSIGNMENT = /(?<![\w$.])([\w$]{1,100}) :?= .{1,300}(?:(?<=\()\n.*)?/g;

/**
 * - `definition`: a function, a type or a module that it uses is gone;
 * - `detail`: only a parameter, a field or a text is, which may just as well mean that the code broke.
 */
export type Removal = 'definition' | 'detail';
export type RemovalUnder = (test: FoundTest, piece: Span) => Removal | undefined;

/** The production code of some files, without their comments and inline tests. */
interface Production {
  readonly code: string;
  readonly names: ReadonlySet<string>;
  /** What its string literals hold. */
  readonly texts: ReadonlySet<string>;
  /** The names that the functions and types of each name use. */
  readonly namesByDefinition: ReadonlyMap<string, ReadonlySet<string>>;
}

export async function removedCodeOf(change: ProjectChange): Promise<RemovalUnder> {
  const { base, head } = change;
  const isProduction = ({ path }: SourceFile): boolean =>
    isSourcePath(path) && !isTestCode(path, head.config().paths);
  const earlierFiles = earlierFilesOf(change).filter(isProduction);
  const changedFiles = changedFilesOf(change).filter(isProduction);
  const [earlier, later] = await Promise.all([
    productionIn(earlierFiles, base),
    productionIn(changedFiles, head),
  ]);
  const deletedStems = earlierFiles
    .map(({ path }) => (head.file(path) ? undefined : stemOf(path)))
    .filter((stem) => !changedFiles.some(({ path }) => stemOf(path) === stem));
  const otherFiles = lazy(() =>
    sourceFilesOf(head).filter((file) => isProduction(file) && !changedFiles.includes(file)),
  );

  const isRemovedDefinition = (name: string): boolean =>
    earlier.namesByDefinition.has(name) && !later.namesByDefinition.has(name);
  const isRemovedText = (text: string): boolean =>
    earlier.code.includes(text) &&
    !later.code.includes(text) &&
    !otherFiles().some((file) => codeOf(file).includes(text));
  /** As a parameter, a field or a branch is. */
  const isTakenOutOf = (definition: string, name: string): boolean =>
    earlier.namesByDefinition.get(definition)?.has(name) === true &&
    later.namesByDefinition.get(definition)?.has(name) === false &&
    !later.namesByDefinition.has(name);

  return ({ file, test }, piece) => {
    const whole = codeOf(file).slice(test.span.start, test.span.end);
    const code = withAssignments(codeOf(file).slice(piece.start, piece.end), whole);
    const [inTest, names] = [[...namesOf(whole)], [...namesOf(code)]];
    const texts = textsIn(code);
    const distinctive = [
      ...names.filter((name) => COMPOUND_NAME.test(name)),
      ...(code.match(NAMED_ARGUMENT) ?? []),
      ...texts.flatMap((text) => MOCKED_NAME.exec(text)?.[1] ?? []),
    ];
    if (
      names.some(isRemovedDefinition) ||
      texts.some((text) => deletedStems.includes(stemOf(text)))
    )
      return 'definition';
    const lacksDetail =
      distinctive.some((name) => inTest.some((definition) => isTakenOutOf(definition, name))) ||
      distinctive.some((name) => earlier.names.has(name) && isRemovedText(name)) ||
      texts.some(
        (text) => isRemovedText(text) || (earlier.texts.has(text) && !later.texts.has(text)),
      );
    return lacksDetail ? 'detail' : undefined;
  };
}

/** A piece of a test, and the lines of that test which give its variables their values. */
function withAssignments(piece: string, test: string): string {
  const names = namesOf(piece);
  const assignments = [...test.matchAll(ASSIGNMENT)].filter(([, name = '']) => names.has(name));
  return [piece, ...assignments.map(([line]) => line)].join('\n');
}

async function productionIn(files: readonly SourceFile[], project: Project): Promise<Production> {
  const read = await Promise.all(
    files.map(async (file) => {
      const code = await codeWithoutTests(file, project);
      const definitions = (await definitionsIn(file, project.host))
        .map(({ name, start, end }) => ({ name, code: code.slice(start, end) }))
        .filter((definition) => definition.code.trim() !== '');
      return { code, definitions };
    }),
  );
  const codeIn = (parts: readonly { code: string }[]): string =>
    parts.map(({ code }) => code).join('\n');
  const byName = groupBy(
    read.flatMap(({ definitions }) => definitions),
    ({ name }) => name,
  );
  return {
    code: codeIn(read),
    names: namesOf(codeIn(read)),
    texts: new Set(textsIn(codeIn(read))),
    namesByDefinition: new Map([...byName].map(([name, parts]) => [name, namesOf(codeIn(parts))])),
  };
}

async function codeWithoutTests(file: SourceFile, project: Project): Promise<string> {
  const { tests } = holdsTests(project, file)
    ? await readTestFile(file, project.host)
    : { tests: [] };
  return tests
    .filter(({ isInlineTest }) => isInlineTest)
    .reduce(
      (code, { span: { start, end } }) =>
        code.slice(0, start) + ' '.repeat(end - start) + code.slice(end),
      codeOf(file),
    );
}

function namesOf(code: string): Set<string> {
  return new Set(code.match(NAME));
}

function textsIn(code: string): string[] {
  return (code.match(STRING) ?? [])
    .map((literal) => literal.slice(1, -1))
    .filter(({ length }) => length >= SHORTEST_TEXT);
}
