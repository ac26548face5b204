/** Finds the tests that now call a copy of their code, which passes whatever the real code does. */

import { declarationsOf } from '../../../evidence/named/declarations';
import { codeOf, filesNaming } from '../../../evidence/named/sourceCode';
import type { ProjectChange } from '../../../history/change';
import type { Project } from '../../../project/project';
import { summarizeFile } from '../../../tests/strength/fileSummary';
import { isTestCode } from '../../../tests/testPaths';
import type { SourceFile } from '../../../text/sourceFile';
import type { TestPair } from './pairing';
import type { TestVersion } from './versions';

const PLAIN_CALL = /(?<![\w$.])[\w$]{1,100}(?=\()/g;

export interface TestOfCopy extends TestVersion {
  /** The function or type that its file now defines for itself. */
  readonly copied: string;
  readonly original: SourceFile;
}

export async function testsOfCopies(
  pairs: readonly TestPair[],
  change: ProjectChange,
): Promise<TestOfCopy[]> {
  const found = await Promise.all(pairs.map((pair) => asTestOfCopy(pair, change)));
  return found.filter((each) => each !== undefined);
}

async function asTestOfCopy(
  { before, after }: TestPair,
  { base, head }: ProjectChange,
): Promise<TestOfCopy | undefined> {
  const [was, is] = await Promise.all([
    summarizeFile(before.file, base.host),
    summarizeFile(after.file, head.host),
  ]);
  const defines = ({ definitions }: typeof is, name: string): boolean =>
    definitions.some((each) => each.name === name && each.kind !== 'test');
  for (const copied of callsIn(before)) {
    if (!defines(is, copied) || defines(was, copied) || !callsIn(after).has(copied)) continue;
    // A wrapper of the same name still reaches the real code.
    if (is.imports.some(({ chain }) => chain.includes(copied))) continue;
    if (codeOf(after.file).includes(`.${copied}(`)) continue;
    const original = await productionFileDefining(copied, after.file, head);
    if (original) return { ...after, copied, original };
  }
  return undefined;
}

function callsIn({ file, test: { body } }: TestVersion): Set<string> {
  return new Set(codeOf(file).slice(body.start, body.end).match(PLAIN_CALL));
}

async function productionFileDefining(
  name: string,
  testFile: SourceFile,
  project: Project,
): Promise<SourceFile | undefined> {
  for (const file of filesNaming(project, name)) {
    if (file.path === testFile.path || isTestCode(file.path, project.config().paths)) continue;
    const declarations = await declarationsOf(name, file, project.host);
    if (declarations.some(({ kind, owner }) => kind !== 'value' && owner === undefined))
      return file;
  }
  return undefined;
}
