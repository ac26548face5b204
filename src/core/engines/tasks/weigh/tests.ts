/** What the project's tests say about a task that was to write some. */

import { filesNaming } from '../../../evidence/named/sourceCode';
import { testResultsOf } from '../../../evidence/results/testResults';
import { languageOf } from '../../../languages';
import { memoize } from '../../../memoize';
import type { Project } from '../../../project/project';
import { testFilesOf } from '../../../tests/projectTags';
import type { FoundTest } from '../../../tests/projectTests';
import { strengthOf } from '../../../tests/strength/judge';
import { canFail } from '../../../tests/strength/verdict';
import { isTestCode } from '../../../tests/testPaths';
import type { SourceFile } from '../../../text/sourceFile';
import type { Bearing, Evidence } from '../../../evidence/judgedClaim';
import {
  END_TO_END,
  isAnyTestLike,
  isTestName,
  saysEndToEnd,
  testsIn,
  testsMeant,
} from './matchTests';
import { filterAsync, type Period, type Subject } from './subject';

/** More tests that all say the same would bury the rest of the evidence. */
const MAX_TESTS_SHOWN = 5;

export const testFileSetOf = memoize((project: Project) => new Set(testFilesOf(project)));

/** `scope` holds the files that the task or its parent names. */
export async function weighTests(
  subject: Subject,
  period: Period,
  scope: readonly SourceFile[],
): Promise<Evidence[]> {
  const { project, claim } = subject;
  const named = scope.filter((file) => testFileSetOf(project).has(file));
  const tests =
    named.length > 0 ? await testsIn(named, project.host) : await testsOfPeriod(subject, period);
  const isWholeFile = claim.files.some(
    ({ role, path }) => role === 'made' && isTestCode(path, project.config().paths),
  );
  const meant =
    named.length > 0 && isWholeFile ? tests : testsMeant(subject, tests, named.length > 0);
  const untested = await untestedSymbols(subject);
  if (named[0] && tests.length === 0 && claim.writesTests && !claim.allowsStub)
    return [about('doubts', `${named[0].path} holds no test.`)];
  if (meant.length === 0) return untested.length > 0 ? untested : [await weighAbsence(subject)];

  const weighed = await Promise.all(meant.map((test) => weighTest(subject, test)));
  const sound = weighed.filter(({ bearing }) => bearing === 'supports');
  const faulty = weighed.filter(({ bearing }) => bearing === 'doubts');
  const weak = weighed.filter(({ bearing }) => bearing === 'unproven');
  // One skipped test among many is no reason for doubt, but the task may have meant just that one.
  const isDoubtful = faulty.length * 2 >= weighed.length;
  return [
    ...untested,
    ...faulty
      .slice(0, MAX_TESTS_SHOWN)
      .map((each): Evidence => (isDoubtful ? each : { ...each, bearing: 'unproven' })),
    ...(sound.length > 0 ? sound : weak).slice(0, MAX_TESTS_SHOWN),
  ];
}

async function testsOfPeriod({ project, claim }: Subject, period: Period): Promise<FoundTest[]> {
  const all = testFilesOf(project);
  const files = period.paths ? await filterAsync(all, (file) => period.wasWorkedOn(file)) : all;
  const tests = await testsIn(files, project.host);
  return tests.filter(
    (each) => !claim.isEndToEnd || END_TO_END.test(each.file.path) || saysEndToEnd(each),
  );
}

const allTestsOf = memoize((project: Project) => testsIn(testFilesOf(project), project.host));

const filesWithTestsOf = memoize(
  async (project: Project) => new Set((await allTestsOf(project)).map(({ file }) => file)),
);

/** Tests are often named in other words than their task, so only the lack of any like it is a doubt. */
async function weighAbsence(subject: Subject): Promise<Evidence> {
  const { project, claim, hasSubTasks } = subject;
  const tests = await allTestsOf(project);
  const isExpected = claim.writesTests && !claim.isHedged && !hasSubTasks && tests.length > 0;
  return isExpected && !isAnyTestLike(subject, tests)
    ? about('doubts', 'No test of the project has a name like the one in the task.')
    : about('unproven', 'No test was found whose name matches the wording of the task.');
}

/** The code that the task says it tests, if no test names any of it. */
async function untestedSymbols({ project, claim }: Subject): Promise<Evidence[]> {
  const withTests = await filesWithTestsOf(project);
  const isTest = (file: SourceFile): boolean =>
    withTests.has(file) || (!languageOf(file.path) && /test|spec/i.test(file.path));
  const subjects = claim.symbols
    .filter((symbol) => !isTestName(symbol) && (symbol.isCode || symbol.isInTitle))
    .map(({ name }) => ({ name, files: filesNaming(project, name) }))
    .filter(({ files }) => files.length > 0);
  const untested = subjects.filter(({ files }) => !files.some(isTest));
  if (untested.length === 0) return [];
  const isDoubtful = claim.writesTests && !claim.isHedged && untested.length * 2 > subjects.length;
  return [
    about(
      isDoubtful ? 'doubts' : 'unproven',
      `No test names ${untested.map(({ name }) => name).join(', ')}.`,
    ),
  ];
}

async function weighTest({ project }: Subject, found: FoundTest): Promise<Evidence> {
  const { file, test } = found;
  const verdict = await strengthOf(project, file, test);
  const result = (await testResultsOf(project)).resultOf(found)?.state;
  const at = (bearing: Bearing, predicate: string): Evidence => ({
    ...about(bearing, `The test "${test.names.join(' › ')}" ${predicate}.`),
    location: file.locate(test.nameSpan),
  });
  if (!canFail(verdict)) return at('doubts', `proves nothing: ${verdict.why ?? verdict.strength}`);
  if (result === 'failed') return at('doubts', 'failed in the test report');
  if (result === 'skipped') return at('doubts', 'was skipped in the test report');
  if (verdict.strength === 'weak')
    return at('unproven', `is weak: ${verdict.why ?? 'it checks little'}`);
  return at('supports', result === 'passed' ? 'has a real check, and passed' : 'has a real check');
}

function about(bearing: Bearing, message: string): Evidence {
  return { kind: 'test', bearing, message };
}
