import type { Revision } from '../history/history';
import { memoize } from '../memoize';
import { citationKey } from '../specs/citations';
import type { TestCase, TestFile } from '../tests/model';
import { codeOf } from '../tests/testFile';
import { encloses } from '../text/position';
import type { SourceFile } from '../text/sourceFile';

/** A test, or a group of tests, as one version of its file has it. */
export interface TestVersion {
  readonly file: SourceFile;
  readonly testFile: TestFile;
  readonly test: TestCase;
  /** Its file was not parsed, so `testFile` lacks the other tests, and its tags have no true place. */
  readonly isPartial?: boolean;
}

export interface PastTest extends TestVersion {
  readonly revision: Revision;
}

export function codeOfVersion({ file, testFile, test }: TestVersion): string {
  return codeOf(file, testFile, test);
}

export function hasSameCode(a: TestVersion, b: TestVersion): boolean {
  // Most often only a tag has changed, and then neither needs normalising.
  return writtenCode(a) === writtenCode(b) || codeOfVersion(a) === codeOfVersion(b);
}

function writtenCode({ file, test }: TestVersion): string {
  return [...test.cases, test.body].map((span) => file.slice(span)).join();
}

export const fullName = memoize(({ names }: TestCase): string => names.join('\n'));

export function requirementsOf({ tags }: TestCase): string[] {
  return tags.map(({ citation }) => citationKey(citation));
}

/** The innermost tests of a group. For a single test, that test. */
export function innermostTests(version: TestVersion): TestVersion[] {
  const inside = version.testFile.tests.filter(
    (test) => test.kind === 'test' && encloses(version.test.span, test.span),
  );
  return inside
    .filter((test) => !inside.some((other) => other !== test && encloses(test.span, other.span)))
    .map((test) => ({ ...version, test }));
}
