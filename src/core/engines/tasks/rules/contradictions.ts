/** The signals that are precise enough to call a tick untrue. Each asks its cheapest question first. */

import { pathIndexOf } from '../../../evidence/named/pathIndex';
import {
  filesNaming,
  isSourcePath,
  namesIn,
  sourceFilesOf,
} from '../../../evidence/named/sourceCode';
import type { RuleInfo } from '../../../findings/rule';
import { memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { testFilesOf } from '../../../tests/projectTags';
import { strengthOf } from '../../../tests/strength/judge';
import { baseName } from '../../../text/paths';
import type { Span } from '../../../text/position';
import type { SourceFile } from '../../../text/sourceFile';
import type { NamedFile } from '../claims/names';
import type { Evidence } from '../../../evidence/judgedClaim';
import { COMMON_NAME } from '../weigh/files';
import { keyWordsOf } from '../weigh/keyWords';
import { END_TO_END, isAnyTestLike, saysEndToEnd, testsIn } from '../weigh/matchTests';
import { filesOfWork, pathHistoryIfAny, type Subject } from '../weigh/subject';
import { testFileSetOf } from '../weigh/tests';

export interface Contradiction extends Pick<Evidence, 'kind' | 'message' | 'location'> {
  /** The words of the task that are untrue. Default: its line. */
  readonly words?: Span;
}

export interface ContradictionRule extends RuleInfo {
  find(subject: Subject): Promise<Contradiction | undefined>;
}

export const MAY_BE_TEST = /test|spec(?!s?\/.*\.md$)|e2e|cypress|\.cy\.|\.feature$/i;

/** Only a tick that says plainly that something was made can be shown to be untrue. */
export function canBeContradicted({ task, claim }: Subject): boolean {
  const isPlain = !claim.isHedged && !claim.allowsStub && claim.admission === undefined;
  return task.isDone && isPlain && (claim.kind === 'code' || claim.kind === 'test');
}

/** Where sub-tasks make the promise too, they are reported and their parent is not. */
function promisesTests({ claim, hasSubTasks }: Subject): boolean {
  return claim.writesTests && !hasSubTasks;
}

const missingFile: ContradictionRule = {
  id: 'tasks/missing-file',
  severity: 'warning',
  summary:
    'A ticked task says to create a source file, but neither that file nor one like it was ever committed.',
  advice: 'Write the file, or untick the task. If the work took another form, say so in the task.',
  uses: ['history'],
  async find(subject) {
    const { project, claim } = subject;
    for (const named of filesOfWork(subject)) {
      if (
        named.role !== 'made' ||
        MAY_BE_TEST.test(named.path) ||
        !(await neverExisted(project, named))
      )
        continue;
      const words = keyWordsOf(subjectOf(named));
      const isLike = (path: string): boolean =>
        keyWordsOf(path).some((word) => words.includes(word));
      const isBuiltElsewhere =
        (await everyPathOf(project)).some((path) => isSourcePath(path) && isLike(baseName(path))) ||
        claim.symbols.some(({ name }) => filesNaming(project, name).length > 0) ||
        isNamedIn(sourceFilesOf(project), subjectOf(named));
      if (words.length > 0 && !isBuiltElsewhere)
        return {
          kind: 'file',
          words: named,
          message: `The task is ticked, but "${named.path}" was never committed, and no other code has its name.`,
        };
    }
    return undefined;
  },
};

const missingTest: ContradictionRule = {
  id: 'tasks/missing-test',
  severity: 'warning',
  summary: 'A ticked task says to write tests, but no such tests were ever committed.',
  advice:
    'Write the tests, or untick the task. If they are in another file, name that file in the task.',
  uses: ['history'],
  async find(subject) {
    const { project, claim } = subject;
    if (promisesTests(subject) && (await neverHadTests(project)))
      return {
        kind: 'test',
        message: 'The task is ticked, but no commit of this project has a test.',
      };
    for (const named of claim.kind === 'test' ? filesOfWork(subject) : []) {
      if (!MAY_BE_TEST.test(baseName(named.path)) || !(await neverExisted(project, named)))
        continue;
      const tested = subjectOf(named);
      const files = sourceFilesOf(project).filter(
        (file) => MAY_BE_TEST.test(file.path) || testFileSetOf(project).has(file),
      );
      const isRealCode = pathIndexOf(project).namesakesOf(`${tested}.x`).some(isSourcePath);
      const isTested = (await everyPathOf(project)).some(
        (path) => MAY_BE_TEST.test(path) && bare(path).includes(bare(tested)),
      );
      if (isRealCode && !isTested && !isNamedIn(files, tested))
        return {
          kind: 'test',
          words: named,
          message: `The task is ticked, but "${named.path}" was never committed, and no test names ${tested}.`,
        };
    }
    return undefined;
  },
};

const hollowTest: ContradictionRule = {
  id: 'tasks/hollow-test',
  severity: 'warning',
  summary: 'A ticked task says to write tests, but none of those tests can fail.',
  advice: 'Make the tests check what the task describes, or untick the task.',
  async find(subject) {
    const { project, claim } = subject;
    if (claim.kind !== 'test') return undefined;
    const named = filesOfWork(subject).filter(({ path }) => MAY_BE_TEST.test(path));
    const paths = named.flatMap(({ path }) => pathIndexOf(project).meantBy(path));
    if (named.length > 0)
      return paths.length < named.length
        ? undefined
        : findHollow(project, paths, `test in "${paths.join('" or "')}"`);
    const hollow =
      claim.isEndToEnd && promisesTests(subject) && (await hollowEndToEndTests(project));
    if (!hollow) return undefined;
    // An end-to-end test may stand among the others.
    const others = testFilesOf(project).filter(({ path }) => !END_TO_END.test(path));
    const tests = (await testsIn(others, project.host)).filter(saysEndToEnd);
    return !subject.parent?.claim.isEndToEnd && isAnyTestLike(subject, tests) ? undefined : hollow;
  },
};

export const CONTRADICTION_RULES: readonly ContradictionRule[] = [
  missingFile,
  missingTest,
  hollowTest,
];

const hollowEndToEndTests = memoize(async (project: Project) => {
  const paths = testFilesOf(project)
    .map(({ path }) => path)
    .filter((path) => END_TO_END.test(path));
  const hollow = await findHollow(project, paths, 'end-to-end test of this project');
  if (!hollow) return undefined;
  const isElsewhere = (await everyPathOf(project)).some(
    (path) =>
      END_TO_END.test(path) &&
      /test|spec/i.test(baseName(path)) &&
      isSourcePath(path) &&
      !paths.includes(path),
  );
  return isElsewhere ? undefined : hollow;
});

async function findHollow(
  project: Project,
  paths: readonly string[],
  which: string,
): Promise<Contradiction | undefined> {
  const files = paths.flatMap((path) => project.file(path) ?? []);
  if (!files.every((file) => testFileSetOf(project).has(file))) return undefined;
  const tests = await testsIn(files, project.host);
  let why = '';
  for (const { file, test } of tests.toReversed()) {
    const verdict = await strengthOf(project, file, test);
    if (verdict.strength !== 'cannot-fail') return undefined;
    why = verdict.why ?? '';
  }
  const [first] = tests;
  return (
    first && {
      kind: 'test',
      message: `The task is ticked, but no ${which} can fail. In ${first.test.names.join(' › ')}, ${why}.`,
      location: first.file.locate(first.test.nameSpan),
    }
  );
}

/** Without history nothing is certain: the file may have been deleted since. */
async function neverExisted(project: Project, { path }: NamedFile): Promise<boolean> {
  const isCheckable = isSourcePath(path) && path.includes('/') && !COMMON_NAME.test(baseName(path));
  if (!isCheckable || pathIndexOf(project).namesakesOf(path).length > 0) return false;
  const past = await pathHistoryIfAny(project);
  return past?.index.namesakesOf(path).length === 0 && !project.isIgnoredByGit(path);
}

const neverHadTests = memoize(async (project: Project): Promise<boolean> => {
  const mayBeTest = (path: string): boolean =>
    MAY_BE_TEST.test(path) && !/\.(?:md|json|ya?ml)$|^\.\w+\//.test(path);
  if (pathIndexOf(project).paths.some(mayBeTest) || testFilesOf(project).length > 0) return false;
  const past = await pathHistoryIfAny(project);
  const mayBeIgnored = [
    'tests/',
    'test/',
    '__tests__/',
    'a.test.ts',
    'a.test.js',
    'test_a.py',
  ].some((path) => project.isIgnoredByGit(path));
  // The code may be in another repository.
  const hasCode = pathIndexOf(project).paths.some(isSourcePath) && !project.file('.gitmodules');
  return past !== undefined && hasCode && !mayBeIgnored && !past.index.paths.some(mayBeTest);
});

async function everyPathOf(project: Project): Promise<readonly string[]> {
  return [...pathIndexOf(project).paths, ...((await pathHistoryIfAny(project))?.index.paths ?? [])];
}

/** `Gauge`, for `Gauge.tsx`, `Gauge.test.tsx` and `test_Gauge.py`. */
export function subjectOf({ path }: NamedFile): string {
  return (baseName(path).split('.', 1)[0] ?? '').replace(/^test_|_test$|Tests?$/, '');
}

export function isNamedIn(files: readonly SourceFile[], name: string): boolean {
  return files.some((file) => bareNamesIn(file).includes(bare(name)));
}

const bareNamesIn = memoize((file: SourceFile) => bare([...namesIn(file)].join('/')));

function bare(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}
