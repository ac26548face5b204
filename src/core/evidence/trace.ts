import type { History, Revision } from '../history/history';
import { memoize } from '../memoize';
import type { Host } from '../project/ports';
import { citationKey } from '../specs/citations';
import type { TestCase, TestFile } from '../tests/model';
import type { Tag } from '../tests/projectTags';
import { codeOf, readTestFile } from '../tests/testFile';
import { encloses } from '../text/position';
import type { SourceFile } from '../text/sourceFile';

export type Arrival = 'with-file' | 'with-test' | 'on-existing-test';

/** An `Origin` with ids for commits, which makes it plain data. */
export interface Trace {
  readonly commit?: string;
  readonly arrival: Arrival;
  readonly rewrites: readonly string[];
  readonly isBeingRewritten: boolean;
}

/** A test as one version of its file has it. */
interface TestVersion {
  readonly file: SourceFile;
  readonly testFile: TestFile;
  readonly test: TestCase;
}

/**
 * Follows a test back through its file's versions to the first one that taggedAs the tag.
 * Following the test rather than the line means that reformatting, reordering or renaming never
 * makes an old tag look new, and that two identical tag lines never swap their histories.
 */
export async function trace(tag: Tag, history: History, host: Host): Promise<Trace> {
  let revision = await history.current(tag.file);
  const today = { file: tag.file, testFile: await readTestFile(tag.file, host), test: tag.test };
  let version: TestVersion = today;
  let requirement = tag.requirement;
  const rewrites: string[] = [];
  let isBeingRewritten = false;

  for (;;) {
    const earlier = await revision.earlier();
    const untouched = earlier.find(({ file }) => file.text.includes(textOf(version)));
    if (untouched) {
      revision = untouched;
      continue;
    }

    const candidates = await findEarlierTests(version, requirement, earlier, host);
    const previous = candidates.find(({ taggedAs }) => taggedAs !== undefined) ?? candidates[0];
    if (previous && !hasSameCode(previous, version)) {
      if (revision.commit) rewrites.push(revision.commit.id);
      else isBeingRewritten = true;
    }
    if (previous?.taggedAs === undefined) {
      const isNew = !previous || (await gainedTests(previous, revision, host));
      return {
        commit: revision.commit?.id,
        arrival: earlier.length === 0 ? 'with-file' : isNew ? 'with-test' : 'on-existing-test',
        isBeingRewritten,
        // A rewrite that was undone again is no rewrite.
        rewrites: rewrites.length > 0 && hasSameCode(previous ?? version, today) ? [] : rewrites,
      };
    }
    [revision, version, requirement] = [previous.revision, previous, previous.taggedAs];
  }
}

interface EarlierTest extends TestVersion {
  readonly revision: Revision;
  /** The REQ that the tag named back then. Undefined if the tag was not there yet. */
  readonly taggedAs: string | undefined;
}

async function findEarlierTests(
  later: TestVersion,
  requirement: string,
  revisions: readonly Revision[],
  host: Host,
): Promise<EarlierTest[]> {
  const candidates = await Promise.all(
    revisions.map(async (revision) => {
      const { file } = revision;
      const testFile = await readTestFile(file, host);
      const test = findSameTest(later, requirement, file, testFile);
      if (!test) return [];
      return {
        revision,
        file,
        testFile,
        test,
        taggedAs: earlierIdOf(test, later.test, requirement),
      };
    }),
  );
  return candidates.flat();
}

/** By its name. Failing that, a test whose name has gone since may be this one, renamed. */
function findSameTest(
  later: TestVersion,
  requirement: string,
  file: SourceFile,
  testFile: TestFile,
): TestCase | undefined {
  const hasTag = (test: TestCase): boolean => requirementsOf(test).includes(requirement);
  const sameCode = (test: TestCase): boolean => hasSameCode({ file, testFile, test }, later);

  const namesakes = testFile.tests.filter((test) => fullName(test) === fullName(later.test));
  if (namesakes.length > 0)
    return namesakes.find(hasTag) ?? namesakes.find(sameCode) ?? namesakes[0];

  const surviving = new Set(later.testFile.tests.map(fullName));
  const gone = testFile.tests.filter((test) => !surviving.has(fullName(test)));
  return (
    gone.find((test) => test.names.at(-1) === later.test.names.at(-1)) ??
    gone.find((test) => hasTag(test) && sameCode(test)) ??
    gone.find(hasTag) ??
    gone.find(sameCode)
  );
}

/** A tag whose id was corrected or renumbered is the same tag, as `git log -L` would have it. */
function earlierIdOf(earlier: TestCase, later: TestCase, requirement: string): string | undefined {
  const [before, after] = [requirementsOf(earlier), requirementsOf(later)];
  if (before.includes(requirement)) return requirement;
  const added = after.filter((id) => !before.includes(id));
  return before.filter((id) => !after.includes(id))[added.indexOf(requirement)];
}

/** Whether a tagged class or file got new tests in the change that tagged it. */
async function gainedTests(
  previous: TestVersion,
  revision: Revision,
  host: Host,
): Promise<boolean> {
  const { tests } = await readTestFile(revision.file, host);
  const countInside = (outer: TestCase | undefined, all: readonly TestCase[]): number =>
    all.filter((test) => outer && test !== outer && encloses(outer.span, test.span)).length;
  const later = tests.find((test) => fullName(test) === fullName(previous.test));
  return countInside(later, tests) > countInside(previous.test, previous.testFile.tests);
}

function hasSameCode(a: TestVersion, b: TestVersion): boolean {
  return codeOf(a.file, a.testFile, a.test) === codeOf(b.file, b.testFile, b.test);
}

function textOf({ file, test }: TestVersion): string {
  return file.slice(test.span);
}

const fullName = memoize(({ names }: TestCase): string => names.join('\n'));

function requirementsOf({ tags }: TestCase): string[] {
  return tags.map(({ citation }) => citationKey(citation));
}
