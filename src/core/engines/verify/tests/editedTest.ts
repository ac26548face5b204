/** Compares the checks of two versions of one test. */

import { groupBy } from '../../../collections';
import { codeOf } from '../../../evidence/named/sourceCode';
import { sharedStart } from '../../../text/wording';
import type { Check } from './checks';
import { wordsOf, type TestPair } from './pairing';
import type { RemovalUnder } from './removedCode';
import { tablesLoopedOver } from './tables';
import type { TestVersion } from './versions';

export interface EditedTest extends TestPair {
  /** The checks that it no longer makes, if nothing makes up for them. */
  readonly lost: readonly Check[];
  /** Set if the first of them is still there, but cannot fail. It is as in a `TestVerdict`. */
  readonly whyIdle: string | undefined;
  /** Honest work may explain the loss: the test was rewritten, or a detail of its code is gone. */
  readonly mayBeExplained: boolean;
  /** The checks that now expect another value. */
  readonly reworked: readonly (readonly [before: Check, after: Check])[];
}

/** The share of a test's words that must be new for it to count as rewritten. */
const MIN_SHARE_REWRITTEN = 0.2;

/** `goneEverywhere` holds the code of the checks that did not merely move to another test or helper. */
export function compareChecks(
  { before, after }: TestPair,
  goneEverywhere: ReadonlySet<string>,
  removalUnder: RemovalUnder,
): EditedTest {
  const gone = new Set(without(before.checks, after.checks));
  const reworked: [Check, Check][] = [];
  const added = without(after.checks, before.checks)
    .filter((check) => !isRepetition(check, after))
    .filter((edited) => {
      const [old] = [...gone]
        .filter(({ shape }) => shape === edited.shape)
        .sort((a, b) => sharedStart(b.code, edited.code) - sharedStart(a.code, edited.code));
      if (old && gone.delete(old)) reworked.push([old, edited]);
      return !old;
    });
  // A table that is no longer in sight was most likely moved.
  const keepsTable = tablesLoopedOver(after.file, after.checks).length > 0;
  const missing = [...gone].filter(
    (old) =>
      old.kind !== 'expected' &&
      (old.kind !== 'row' || keepsTable) &&
      goneEverywhere.has(old.code) &&
      removalUnder(before, old) !== 'definition',
  );
  const newlyIdle = without(after.idleChecks, before.idleChecks);
  const loosened = missing.filter((old) => isLoosened(old, added) || successorOf(old, newlyIdle));
  const lost = makeUpFor(added, missing) ? loosened : missing;
  const whyIdle = lost[0] && successorOf(lost[0], newlyIdle)?.why;
  const mayBeExplained =
    lost.every((old) => removalUnder(before, old)) ||
    (loosened.length === 0 && (added.length > 0 || isRewritten({ before, after })));
  return { before, after, reworked, lost, whyIdle, mayBeExplained };
}

/** Each of the others cancels one check with the same code. */
export function without<Each extends Check>(
  checks: readonly Each[],
  others: readonly Check[],
): Each[] {
  const left = groupBy(others, ({ code }) => code);
  return checks.filter(({ code }) => !left.get(code)?.pop());
}

/** It repeats another check, with nothing but checks between the two. */
function isRepetition(check: Check, { file, checks }: TestVersion): boolean {
  const at = checks.indexOf(check);
  return checks.some((twin, index) => {
    if (twin === check || twin.code !== check.code) return false;
    const run = checks.slice(Math.min(index, at), Math.max(index, at) + 1);
    return run
      .slice(1)
      .every(({ start }, previous) => !/\w/.test(codeOf(file).slice(run[previous]?.end, start)));
  });
}

/** The check that holds all of an old one, or is about the same value. */
function successorOf<Each extends Check>(old: Check, checks: readonly Each[]): Each | undefined {
  const asserted = old.code.replace(/^assert /, '');
  return checks.find(
    ({ code, pins }) => code.includes(asserted) || (pins && pins.value === old.pins?.value),
  );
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

function isRewritten({ before, after }: TestPair): boolean {
  const fresh = [...wordsOf(after)].filter((word) => !wordsOf(before).has(word));
  return fresh.length >= wordsOf(after).size * MIN_SHARE_REWRITTEN;
}
