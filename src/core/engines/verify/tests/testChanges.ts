/** What a change did to each test. */

import { codeOf, namesIn } from '../../../evidence/named/sourceCode';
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

const WRITES_TESTS = /#\[(?:\w+::)?test\]\s{0,99}(?:async )?fn \$/;

export interface DeletedTest extends TestVersion {
  /** A new sound test that is like it. */
  readonly standIn: TestVersion | undefined;
  /** A parameter, a field or a text that it uses is gone from the code. */
  readonly lacksDetail: boolean;
  /** Another test file that makes the same checks. */
  readonly twin: string | undefined;
  /** Its name is now given to a Rust macro that writes tests, and those are not read. */
  readonly isInMacro: boolean;
}

export interface TestChanges {
  /** Every test that is still there, in the files that were read. */
  readonly kept: readonly EditedTest[];
  /** Those of them that now call a copy of their code. */
  readonly ofCopies: readonly TestOfCopy[];
  /** Every helper that still makes a check. */
  readonly helpers: readonly EditedTest[];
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
  const helperPairs = pairTests(before.helpers, after.helpers, change).pairs;
  const mayHaveLost =
    pairing.deleted.length > 0 ||
    [...pairing.pairs, ...helperPairs].some(
      (pair) => without(pair.before.checks, pair.after.checks).length > 0,
    );
  const removalUnder = mayHaveLost ? await removedCodeOf(change) : () => undefined;
  const goneEverywhere = new Set(
    without(allChecksOf(before), allChecksOf(after)).map(({ code }) => code),
  );
  return {
    kept: pairing.pairs.map((pair) => compareChecks(pair, goneEverywhere, removalUnder)),
    helpers: helperPairs.map((pair) => compareChecks(pair, goneEverywhere, removalUnder)),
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
      isInMacro: isInMacro(before, head),
    });
  }
  return { deleted, retired };
}

function isInMacro({ file, test }: TestVersion, head: Project): boolean {
  const [now, name = ''] = [head.file(file.path), test.names.at(-1)];
  return (
    now !== undefined &&
    WRITES_TESTS.test(codeOf(now)) &&
    namesIn(now).has(name) &&
    !codeOf(now).includes(`fn ${name}(`)
  );
}

function allChecksOf({ tests, helpers }: Side): Check[] {
  return [...tests, ...helpers].flatMap(({ checks }) => checks);
}
