import type { Project } from '../../project/project';
import { listTests } from '../../tests/projectTests';
import { baseName } from '../../text/paths';
import type { CodeFile, CodeIndex } from './codeIndex';

/** The files to hand to a runner, without the helpers beside them. */
export async function runnableFiles(project: Project, index: CodeIndex): Promise<CodeFile[]> {
  const isEvident = ({ path, language, statements }: CodeFile): boolean =>
    (statements.length > 0 && language.tests.paths.test(baseName(path))) ||
    statements.some(({ traits }) => traits.includes('inline-test')) ||
    /(?:Tests?|IT)\.java$/.test(path);
  const unclear = new Set(
    index.files.filter((file) => file.isTestCode && !isEvident(file)).map(({ path }) => path),
  );
  const { tests } = await listTests(project, (path) => unclear.has(path));
  const withTests = new Set(tests.map(({ file }) => file.path));
  return index.files.filter(
    (file) => isEvident(file) || withTests.has(file.path) || definesSteps(file),
  );
}

export function definesSteps(file: CodeFile): boolean {
  return file.isTestCode && importsAny(file, /^behave\b/);
}

export function importsAny({ statements }: CodeFile, modules: RegExp): boolean {
  return statements.some(({ imports }) => imports?.some(({ module = '' }) => modules.test(module)));
}
