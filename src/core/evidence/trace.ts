import type { History, Revision } from '../history/history';
import type { Host } from '../project/ports';
import type { TestCase, TestFile } from '../tests/model';
import type { Tag } from '../tests/projectTags';
import { readTestFile } from '../tests/testFile';
import type { SourceFile } from '../text/sourceFile';
import { beforeBodyEdit, inFull } from './bodyEdit';
import { findOlderCopy, findTaggedCopy, type CopySearch } from './olderCopy';
import {
  fullName,
  hasSameCode,
  innermostTests,
  requirementsOf,
  type PastTest,
  type TestVersion,
} from './testVersion';

export type Arrival = 'with-file' | 'with-test' | 'on-existing-test';

/** An `Origin` with ids for commits, which makes it plain data. */
export interface Trace {
  readonly commit?: string;
  readonly arrival: Arrival;
  readonly rewrites: readonly string[];
  readonly isBeingRewritten: boolean;
  /** The tag took the place of one on another id. That may be its requirement's former id. */
  readonly isRetargeted: boolean;
  /** It compared uncommitted work with the whole history, so any commit may change the result. */
  readonly dependsOnHead: boolean;
}

/**
 * Follows a test back through its versions to the first one that had the tag. Following the test
 * rather than the line means that reformatting, reordering, renaming or moving never makes an old
 * tag look new, and that two identical tag lines never swap their histories.
 */
export async function trace(
  tag: Tag,
  formerIds: readonly string[],
  history: History,
  host: Host,
): Promise<Trace> {
  const today = { file: tag.file, testFile: await readTestFile(tag.file, host), test: tag.test };
  let [revision, version] = [await history.current(tag.file), today as TestVersion];
  let requirement = tag.requirement;
  /** Commit ids, and undefined for uncommitted work. */
  let rewrites: (string | undefined)[] = [];
  let dependsOnHead = false;
  const noteEdit = (previous: TestVersion): void => {
    if (!hasSameCode(previous, version)) rewrites.push(revision.commit?.id);
    // Changes that led back to today's code are no rewrite.
    if (hasSameCode(previous, today)) rewrites = [];
  };

  for (;;) {
    const earlier = await revision.earlier();
    const text = version.file.slice(version.test.span);
    const untouched = earlier.find(({ file }) => file.text.includes(text));
    if (untouched) {
      revision = untouched;
      continue;
    }

    const [parent] = earlier.length === 1 ? earlier : [];
    const edited = parent && beforeBodyEdit(version, parent.file);
    if (parent && edited) {
      noteEdit(edited);
      [revision, version] = [parent, edited];
      continue;
    }

    version = await inFull(version, revision.file, host);
    const ids = [requirement, ...formerIds];
    const idOn = ({ test }: TestVersion): string | undefined =>
      ids.find((id) => requirementsOf(test).includes(id));
    const candidates = await findEarlierTests(version, requirement, earlier, host);
    const previous = candidates.find((each) => idOn(each) !== undefined) ?? candidates[0];
    if (previous) noteEdit(previous);

    const previousId = previous && idOn(previous);
    if (previous && previousId !== undefined) {
      [revision, version, requirement] = [previous.revision, previous, previousId];
      continue;
    }

    dependsOnHead ||= revision.commit === undefined;
    const search = { history, host, revision };
    const isNew = await bringsNewTest(version, previous, search);
    const [first] = isNew ? [] : innermostTests(version);
    const restored = first && (await findTaggedCopy(first, requirement, search));
    if (restored) {
      [revision, version] = [restored.revision, restored];
      if (hasSameCode(restored, today)) rewrites = [];
      continue;
    }

    const kept = requirementsOf(version.test);
    return {
      commit: revision.commit?.id,
      arrival: !isNew ? 'on-existing-test' : earlier.length === 0 ? 'with-file' : 'with-test',
      rewrites: rewrites.filter((id) => id !== undefined),
      isBeingRewritten: rewrites.includes(undefined),
      isRetargeted: !!previous && requirementsOf(previous.test).some((id) => !kept.includes(id)),
      dependsOnHead,
    };
  }
}

/** A test is new only if its code is. A group or a file is new if it gained such a test. */
async function bringsNewTest(
  version: TestVersion,
  previous: TestVersion | undefined,
  search: CopySearch,
): Promise<boolean> {
  const tests = innermostTests(version);
  if (!previous && tests.length === 0) return true;
  const before = new Set(previous?.testFile.tests.map(fullName));
  if (previous && countTestsIn(version) <= countTestsIn(previous)) return false;

  for (const added of tests.filter(({ test }) => !before.has(fullName(test))))
    if (!(await findOlderCopy(added, search))) return true;
  return false;
}

function countTestsIn(version: TestVersion): number {
  return innermostTests(version).filter(({ test }) => test !== version.test).length;
}

async function findEarlierTests(
  later: TestVersion,
  requirement: string,
  revisions: readonly Revision[],
  host: Host,
): Promise<PastTest[]> {
  const candidates = await Promise.all(
    revisions.map(async (revision) => {
      const { file } = revision;
      const testFile = await readTestFile(file, host);
      const test = findSameTest(later, requirement, file, testFile);
      return test ? [{ revision, file, testFile, test }] : [];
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
