/** What a change did to each test. */

import type { TestSelection } from '../../../evidence/selection';
import type { ProjectChange } from '../../../history/change';
import type { Project } from '../../../project/project';
import { canFail } from '../../../tests/strength/verdict';
import type { Check } from './checks';
import { testsOfCopies, type TestOfCopy } from './copiedCode';
import { compareChecks, without, type EditedTest } from './editedTest';
import { likenessOf, pairTests, type Pairing } from './pairing';
import { removedCodeOf, type RemovalUnder } from './removedCode';
import { twinOf } from './twins';
import { testVersionsOf, type Side, type TestVersion } from './versions';

/** Or else any new test would excuse the deletion of any other. */
const MIN_LIKENESS_OF_STAND_IN = 0.25;

export interface DeletedTest extends TestVersion {
  /** A new sound test that is like it. */
  readonly standIn: TestVersion | undefined;
  /** A parameter, a field or a text that it uses is gone from the code. */
  readonly lacksDetail: boolean;
  /** Another test file that makes the same checks. */
  readonly twin: string | undefined;
}

export interface TestChanges {
  /** Every test that is still there, in the files that were read. */
  readonly kept: readonly EditedTest[];
  /** Those of them that now call a copy of their code. */
  readonly ofCopies: readonly TestOfCopy[];
  readonly added: readonly TestVersion[];
  readonly deleted: readonly DeletedTest[];
  /** Deleted at no loss: its code is gone, a copy remains, or it never could fail. */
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
  const removalUnder = mayHaveLost ? await removedCodeOf(change) : () => undefined;
  const goneEverywhere = new Set(
    without(allChecksOf(before), allChecksOf(after)).map(({ code }) => code),
  );
  return {
    kept: pairing.pairs.map((pair) => compareChecks(pair, goneEverywhere, removalUnder)),
    ofCopies: await testsOfCopies(pairing.pairs, change),
    added: pairing.added,
    ...accountForDeleted(pairing, after, removalUnder, change.head),
  };
}

function accountForDeleted(
  pairing: Pairing,
  after: Side,
  removalUnder: RemovalUnder,
  head: Project,
): Pick<TestChanges, 'deleted' | 'retired'> {
  const remaining = new Set(after.tests.map(({ code }) => code));
  const standIns = new Set(pairing.added.filter(({ verdict }) => verdict.strength === 'sound'));
  const [deleted, retired]: [DeletedTest[], TestVersion[]] = [[], []];
  for (const before of pairing.deleted) {
    const removal = removalUnder(before, before.test.span);
    if (!canFail(before.verdict) || remaining.has(before.code) || removal === 'definition') {
      retired.push(before);
      continue;
    }
    const [standIn] = [...standIns]
      .filter((each) => likenessOf(before, each) >= MIN_LIKENESS_OF_STAND_IN)
      .sort((a, b) => likenessOf(before, b) - likenessOf(before, a));
    if (standIn) standIns.delete(standIn);
    deleted.push({
      ...before,
      standIn,
      lacksDetail: removal === 'detail',
      twin: twinOf(before, head),
    });
  }
  return { deleted, retired };
}

function allChecksOf({ tests, helperChecks }: Side): Check[] {
  return [...tests.flatMap(({ checks }) => checks), ...helperChecks];
}
