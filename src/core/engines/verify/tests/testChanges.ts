/** What a change did to each test. */

import { groupBy } from '../../../collections';
import type { TestSelection } from '../../../evidence/selection';
import type { ProjectChange } from '../../../history/change';
import { canFail } from '../../../tests/strength/verdict';
import { sharedStart } from '../../../text/wording';
import type { Check } from './checks';
import { likenessOf, pairTests, type Pairing, type TestPair } from './pairing';
import { removedCodeOf, type IsAboutRemovedCode } from './removedCode';
import { testVersionsOf, type Side, type TestVersion } from './versions';

/** Or else any new test would excuse the deletion of any other. */
const MIN_LIKENESS_OF_STAND_IN = 0.25;

export interface EditedTest extends TestPair {
  /** The checks that it no longer makes, if nothing makes up for them. */
  readonly lost: readonly Check[];
  /** The checks that now expect another value. */
  readonly reworked: readonly (readonly [before: Check, after: Check])[];
}

export interface TestChanges {
  /** Every test that is still there, in the files that were read. */
  readonly kept: readonly EditedTest[];
  readonly added: readonly TestVersion[];
  /** Deleted, with nothing to account for it. */
  readonly deleted: readonly TestVersion[];
  /** Deleted, where a new sound test may stand in for each. */
  readonly replaced: readonly TestPair[];
  /** Deleted with the code that they tested, or as copies of tests that remain. */
  readonly retired: readonly TestVersion[];
}

export async function testChangesOf(
  change: ProjectChange,
  selection: TestSelection,
): Promise<TestChanges> {
  const { before, after } = await testVersionsOf(change, selection);
  const pairing = pairTests(before.tests, after.tests, change);
  const mayHaveLost =
    pairing.deleted.length > 0 ||
    pairing.pairs.some((pair) => pair.before.code !== pair.after.code);
  const isAboutRemovedCode = mayHaveLost ? await removedCodeOf(change) : () => false;
  const goneEverywhere = new Set(
    without(allChecksOf(before), allChecksOf(after)).map(({ code }) => code),
  );
  return {
    kept: pairing.pairs.map((pair) => compareChecks(pair, goneEverywhere, isAboutRemovedCode)),
    added: pairing.added,
    ...accountForDeleted(pairing, after, isAboutRemovedCode),
  };
}

function accountForDeleted(
  { deleted: gone, added }: Pairing,
  after: Side,
  isAboutRemovedCode: IsAboutRemovedCode,
): Pick<TestChanges, 'deleted' | 'replaced' | 'retired'> {
  const remaining = new Set(after.tests.map(({ code }) => code));
  const standIns = new Set(added.filter(({ verdict }) => verdict.strength === 'sound'));
  const [deleted, replaced, retired]: [TestVersion[], TestPair[], TestVersion[]] = [[], [], []];
  for (const before of gone) {
    const { test, code, verdict } = before;
    if (!canFail(verdict) || remaining.has(code) || isAboutRemovedCode(before, test.span)) {
      retired.push(before);
      continue;
    }
    const [standIn] = [...standIns]
      .filter((after) => likenessOf(before, after) >= MIN_LIKENESS_OF_STAND_IN)
      .sort((a, b) => likenessOf(before, b) - likenessOf(before, a));
    if (standIn && standIns.delete(standIn)) replaced.push({ before, after: standIn });
    else deleted.push(before);
  }
  return { deleted, replaced, retired };
}

function compareChecks(
  { before, after }: TestPair,
  goneEverywhere: ReadonlySet<string>,
  isAboutRemovedCode: IsAboutRemovedCode,
): EditedTest {
  // A copy of a check that was there already makes up for nothing.
  const added = after.checks.filter(({ code }) => !before.checks.some((old) => old.code === code));
  const gone = new Set(without(before.checks, after.checks));
  const reworked: [Check, Check][] = [];
  const others = added.filter((edited) => {
    const [old] = [...gone]
      .filter(({ shape }) => shape === edited.shape)
      .sort((a, b) => sharedStart(b.code, edited.code) - sharedStart(a.code, edited.code));
    if (old && gone.delete(old)) reworked.push([old, edited]);
    return !old;
  });
  const removed = [...gone].filter(({ kind }) => kind !== 'expected');
  const lost = removed.filter(
    (old) => goneEverywhere.has(old.code) && !isAboutRemovedCode(before, old),
  );
  return {
    before,
    after,
    reworked,
    lost: makeUpFor(others, lost) ? lost.filter((old) => isLoosened(old, others)) : lost,
  };
}

/** It gave a value exactly, and now that value need only be true, or within a bound. */
function isLoosened({ pins }: Check, added: readonly Check[]): boolean {
  const successors = added.filter((check) => check.pins?.value === pins?.value);
  return (
    pins?.isExact === true &&
    successors.length > 0 &&
    successors.every((check) => check.pins?.isExact === false)
  );
}

/** Several assertions are often merged into one, or into a helper. */
function makeUpFor(added: readonly Check[], lost: readonly Check[]): boolean {
  const sizeOf = (checks: readonly Check[]): number => checks.map(({ code }) => code).join().length;
  return (
    added.length >= lost.length ||
    added.some(({ kind }) => kind === 'helper') ||
    sizeOf(added) * 2 >= sizeOf(lost)
  );
}

function allChecksOf({ tests, helperChecks }: Side): Check[] {
  return [...tests.flatMap(({ checks }) => checks), ...helperChecks];
}

/** Each of the others cancels one check with the same code. */
function without(checks: readonly Check[], others: readonly Check[]): Check[] {
  const left = groupBy(others, ({ code }) => code);
  return checks.filter(({ code }) => !left.get(code)?.pop());
}
