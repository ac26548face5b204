/** The tests of the files that a change affects, before and after it. */

import { unique } from '../../../collections';
import type { TestSelection } from '../../../evidence/selection';
import {
  changedFilesOf,
  earlierFilesOf,
  touches,
  type ProjectChange,
} from '../../../history/change';
import { languageOf } from '../../../languages';
import type { Project } from '../../../project/project';
import { holdsTests } from '../../../tests/projectTags';
import type { FoundTest } from '../../../tests/projectTests';
import { idleChecksOf, type IdleCheck } from '../../../tests/strength/idleChecks';
import { strengthOf } from '../../../tests/strength/judge';
import { SOUND, type TestVerdict } from '../../../tests/strength/verdict';
import { codeOf, readTestFile } from '../../../tests/testFile';
import { isTestCode } from '../../../tests/testPaths';
import { baseName } from '../../../text/paths';
import type { SourceFile } from '../../../text/sourceFile';
import { checksOf, type Check } from './checks';

export interface TestVersion extends FoundTest {
  /** As `codeOf` gives it. */
  readonly code: string;
  readonly verdict: TestVerdict;
  /** The checks that a wrong result fails. */
  readonly checks: readonly Check[];
  /** The others. */
  readonly idleChecks: readonly (Check & IdleCheck)[];
}

export interface Side {
  readonly tests: readonly TestVersion[];
  /** The helpers in the same files that make a check, and so count as sound. */
  readonly helpers: readonly TestVersion[];
}

export async function testVersionsOf(
  change: ProjectChange,
  selection: TestSelection,
): Promise<{ before: Side; after: Side }> {
  const { base, head } = change;
  const isOfTests = (file: SourceFile): boolean =>
    isTestCode(file.path, head.config().paths) || holdsTests(head, file);
  const [earlier, changed] = [earlierFilesOf(change), changedFilesOf(change)].map((files) =>
    files.filter((file) => isOfTests(file) && isReadable(file)),
  );
  const before = await readSide(base, earlier ?? []);
  // Editing a shared helper or fixture can hollow out the tests of other files.
  const editsSupport = earlier?.some((file) => !before.tests.some((test) => test.file === file));
  const others = (editsSupport ? selection.files : [])
    .filter(({ path }) => !touches(change, path))
    .flatMap(({ path }) => head.file(path) ?? []);
  const collected = changed?.filter((file) => !isHiddenFromRunner(file, change));
  return {
    before: others.length > 0 ? await readSide(base, [...(earlier ?? []), ...others]) : before,
    after: await readSide(head, [...(collected ?? []), ...others]),
  };
}

function isReadable({ path }: SourceFile): boolean {
  return languageOf(path) !== undefined || path.endsWith('.feature');
}

/** Renamed from `test_loans.py` to `old_loans.py`, say, which no runner collects. */
function isHiddenFromRunner({ path, text }: SourceFile, change: ProjectChange): boolean {
  const isNamedAsTest = (each: string): boolean =>
    languageOf(each)?.tests.paths.test(baseName(each)) ?? true;
  const isGone = (old: SourceFile): boolean => !change.head.file(old.path);
  const oldPath =
    change.files.find((file) => file.path === path)?.oldPath ??
    earlierFilesOf(change).find((old) => old.text === text && isGone(old))?.path;
  return oldPath !== undefined && isNamedAsTest(oldPath) && !isNamedAsTest(path);
}

async function readSide(project: Project, files: readonly SourceFile[]): Promise<Side> {
  const read = await Promise.all(
    unique(files).map(async (file) => {
      const [facts, idle] = await Promise.all([
        readTestFile(file, project.host),
        idleChecksOf(file, project.host),
      ]);
      return facts.tests.map((test) => ({ file, facts, test, idle: idle[test.id] ?? [] }));
    }),
  );
  const definitions = read.flat();
  const versionOf = (
    { file, facts, test, idle }: (typeof definitions)[number],
    verdict: TestVerdict,
    helperNames: ReadonlySet<string>,
  ): TestVersion => ({
    file,
    test,
    code: codeOf(file, facts, test),
    verdict,
    ...setIdleApart(checksOf({ file, test }, helperNames), idle),
  });
  const helpers = definitions
    .filter(({ test }) => test.kind === 'helper')
    .map((helper) => versionOf(helper, SOUND, new Set()))
    .filter(({ checks }) => checks.length > 0);
  const helperNames = new Set(helpers.map(({ test }) => test.names.at(-1) ?? ''));
  const tests = definitions
    .filter(({ file, test }) => test.kind === 'test' && holdsTests(project, file))
    .map(async (each) =>
      versionOf(each, await strengthOf(project, each.file, each.test), helperNames),
    );
  return { tests: await Promise.all(tests), helpers };
}

function setIdleApart(
  all: readonly Check[],
  idle: readonly IdleCheck[],
): Pick<TestVersion, 'checks' | 'idleChecks'> {
  const whyAt = new Map(idle.map(({ start, why }) => [start, why]));
  return {
    checks: all.filter(({ start }) => !whyAt.has(start)),
    idleChecks: all
      .filter(({ start }) => whyAt.has(start))
      .map((check) => ({ ...check, why: whyAt.get(check.start) })),
  };
}
