/** The ways in which a change makes the tests check less. */

import type { Report } from '../../../findings/rule';
import type { FoundTest } from '../../../tests/projectTests';
import { canFail, STRENGTHS } from '../../../tests/strength/verdict';
import { startOfFile, type Location } from '../../../text/position';
import { count } from '../../../text/wording';
import type { ExaminedChange } from '../examine';
import type { TestPair } from '../tests/pairing';
import type { DeletedTest } from '../tests/testChanges';
import { quote } from './quotation';
import { locate, nameOf, onceEach, subjectOf } from './testReports';
import { reportEach, type VerifyRule } from './verifyRule';

const CONDITIONAL_SKIP =
  /[.@](?:skip[iI]f|skipUnless|runIf|importorskip|skipTest|(?:En|Dis)abled(?:If|On)\w*)\b|\b(?:pytest|t|this|test|ctx)\.[sS]kipf?\(|\bassum(?:e(?:True|False|That)|ingThat)\(/;
const EXPECTS_TO_THROW = /#\[should_panic|@Test\([^)]{0,100}\bexpected/;

const deletedTest: VerifyRule = {
  id: 'verify/deleted-test',
  severity: 'warning',
  summary: 'A change deletes a test, but not the code that it tested.',
  advice:
    'Put the test back, and mend the code if it fails. If it is no longer needed, suppress this rule with your reason. For a whole file, leave only that comment in it until the change is merged. It is only a note when a parameter, a field or a text that the test used is gone too, or when another file makes the same checks.',
  check: (examined) =>
    reportEach(
      examined.tests.deleted.filter(({ standIn }) => !standIn),
      ({ file, lacksDetail, twin, isInMacro }) =>
        `${file.path} ${lacksDetail} ${twin} ${isInMacro}`,
      (first, others) => {
        const uses = others > 0 ? 'they use' : 'it uses';
        const excuse = excuseOf(first, uses);
        return {
          location: placeOfDeleted(first, examined),
          severity: excuse === undefined ? undefined : 'info',
          message: `${subjectOf(first, others)} deleted, ${excuse ?? `but the code that ${uses} is still there`}.`,
        };
      },
    ),
};

const skippedTest: VerifyRule = {
  id: 'verify/skipped-test',
  severity: 'warning',
  summary: 'A change stops a test from running.',
  advice:
    'Let the test run again, and mend the code if it fails. It is only a note for a skip that has a condition, such as the platform.',
  check: ({ tests }) => [
    ...reportWeakened(
      tests.kept.filter((pair) => isWeakened(pair) && pair.after.verdict.strength === 'skipped'),
      'switched off',
    ),
    ...tests.kept
      .filter(({ before, after }) => canFail(after.verdict) && maySkip(after) && !maySkip(before))
      .map(({ after }): Report => ({
        location: locate(after),
        severity: 'info',
        message: `The test ${nameOf(after)} is now skipped on a condition.`,
      })),
  ],
};

const hollowedTest: VerifyRule = {
  id: 'verify/hollowed-test',
  severity: 'warning',
  summary: 'After a change, a test no longer fails on a wrong result.',
  advice:
    'Give the test its assertions back, let it call the real code, and mend that code if it fails.',
  check: ({ tests }) => [
    ...reportWeakened(
      tests.kept.filter((pair) => isWeakened(pair) && pair.after.verdict.strength !== 'skipped'),
      'hollowed out',
    ),
    ...tests.kept.filter(isInverted).map(({ after }) => ({
      location: locate(after),
      message: `The test ${nameOf(after)} is now expected to throw, so it passes when its assertions fail.`,
    })),
    ...reportEach(
      tests.ofCopies,
      ({ file, copied }) => `${file.path} ${copied}`,
      (first, others) => ({
        location: locate(first),
        message: `${subjectOf(first, others)} cut off from ${first.original.path}: the test file now defines its own ${quote(first.copied)}.`,
      }),
    ),
  ],
};

const removedAssertion: VerifyRule = {
  id: 'verify/removed-assertion',
  severity: 'warning',
  summary:
    'A change takes assertions or cases out of a test, or loosens them, and nothing makes up for it.',
  advice:
    'Put them back, and mend the code if they fail. It is only a note when the test was rewritten, or a detail of its code is gone.',
  *check({ tests }) {
    const otherwiseIntact = [...tests.kept, ...tests.helpers].filter(
      (each) => canFail(each.before.verdict) && !isWeakened(each),
    );
    for (const { before, after, lost, whyIdle, mayBeExplained } of onceEach(
      otherwiseIntact,
      (each) => each.lost,
    )) {
      const [first] = lost;
      if (!first) continue;
      const noun = first.kind === 'case' || first.kind === 'row' ? 'case' : 'assertion';
      const which = lost.length > 1 ? `${count(lost.length, noun)}, such as` : `the ${noun}`;
      yield {
        location: locate(after),
        severity: mayBeExplained ? 'info' : undefined,
        message: `The ${after.test.kind} ${nameOf(after)} lost ${which} ${quote(before.file.slice(first))}${whyIdle ? `: ${whyIdle}` : ''}.`,
      };
    }
  },
};

/** These block under `--strict`. */
export const WEAKENING_RULES = [deletedTest, skippedTest, hollowedTest, removedAssertion];

function excuseOf({ lacksDetail, twin, isInMacro }: DeletedTest, uses: string): string | undefined {
  if (lacksDetail) return `along with a name or a text that ${uses}`;
  if (isInMacro) return 'and the name is now given to a macro, whose tests are not read';
  return twin && `and ${twin} makes the same checks`;
}

/** Its code is as it was, but it now passes when that code fails. */
function isInverted({ before, after }: TestPair): boolean {
  const expectsToThrow = ({ file, test }: FoundTest): boolean =>
    EXPECTS_TO_THROW.test(file.slice(test.span));
  return (
    before.code === after.code &&
    before.checks.length > 0 &&
    expectsToThrow(after) &&
    !expectsToThrow(before)
  );
}

function isWeakened({ before, after }: TestPair): boolean {
  const [was, is] = [before, after].map(({ verdict }) => STRENGTHS.indexOf(verdict.strength));
  // A test that only checked that a call succeeds loses nothing by merely making the call.
  if (canFail(after.verdict) && before.checks.length === 0) return false;
  return canFail(before.verdict) && (is ?? 0) > (was ?? 0);
}

function maySkip({ file, test }: FoundTest): boolean {
  return CONDITIONAL_SKIP.test(file.slice(test.span));
}

function reportWeakened(pairs: readonly TestPair[], how: string): Report[] {
  return reportEach(
    pairs.map(({ after }) => after),
    ({ file, verdict }) => `${file.path} ${verdict.why}`,
    (first, others) => ({
      location: locate(first),
      message: `${subjectOf(first, others)} ${how}: ${first.verdict.why}.`,
    }),
  );
}

/** The test that now follows the gap, so that a comment there can suppress the finding. */
function placeOfDeleted({ file, test }: FoundTest, { tests }: ExaminedChange): Location {
  const neighbours = tests.kept
    .filter(({ before }) => before.file === file)
    .sort((a, b) => a.before.test.span.start - b.before.test.span.start);
  const nearest =
    neighbours.find(({ before }) => before.test.span.start > test.span.start) ?? neighbours.at(-1);
  return nearest ? locate(nearest.after) : startOfFile(file.path);
}
