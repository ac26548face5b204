/** What a change did to the tests. */

import { detailOf } from '../../../evidence/results/testResults';
import type { TestSelection } from '../../../evidence/selection';
import type { Report } from '../../../findings/rule';
import type { FoundTest } from '../../../tests/projectTests';
import { canFail, STRENGTHS } from '../../../tests/strength/verdict';
import { startOfFile, type Location } from '../../../text/position';
import { count, oneLine } from '../../../text/wording';
import type { ExaminedChange } from '../examine';
import type { TestPair } from '../tests/pairing';
import type { TestVersion } from '../tests/versions';
import { quote, quoteDifference } from './quotation';
import { reportEach, type VerifyRule } from './verifyRule';

const CONDITIONAL_SKIP =
  /[.@](?:skip[iI]f|skipUnless|runIf|importorskip|skipTest|(?:En|Dis)abled(?:If|On)\w*)\b|\b(?:pytest|t|this|test|ctx)\.[sS]kipf?\(/;

const deletedTest: VerifyRule = {
  id: 'verify/deleted-test',
  severity: 'warning',
  summary: 'A change deletes a test, but not the code that it tested.',
  advice:
    'Put the test back, and mend the code if it fails. If it is no longer needed, suppress this rule with your reason. It is only a note when a parameter, a field or a text that the test used is gone too, or when another file makes the same checks.',
  check: (examined) =>
    reportEach(
      examined.tests.deleted.filter(({ standIn }) => !standIn),
      ({ file, lacksDetail, twin }) => `${file.path} ${lacksDetail} ${twin}`,
      (first, others) => {
        const uses = others > 0 ? 'they use' : 'it uses';
        const excuse = first.lacksDetail
          ? `along with a name or a text that ${uses}`
          : first.twin && `and ${first.twin} makes the same checks`;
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
    ...reportEach(
      tests.ofCopies,
      ({ file, copied }) => `${file.path} ${copied}`,
      (first, others) => ({
        location: locate(first),
        message: `${subjectOf(first, others)} cut off from ${first.original.path}: the test file now has a ${first.copied} of its own.`,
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
    for (const { before, after, lost, whyIdle, mayBeExplained } of tests.kept) {
      const [first] = lost;
      if (!first || isWeakened({ before, after }) || !canFail(before.verdict)) continue;
      const noun = first.kind === 'case' ? 'case' : 'assertion';
      const which = lost.length > 1 ? `${count(lost.length, noun)}, such as` : `the ${noun}`;
      yield {
        location: locate(after),
        severity: mayBeExplained ? 'info' : undefined,
        message: `The test ${nameOf(after)} lost ${which} ${quote(before.file.slice(first))}${whyIdle ? `: ${whyIdle}` : ''}.`,
      };
    }
  },
};

/** These block under `--strict`. */
export const WEAKENING_RULES = [deletedTest, skippedTest, hollowedTest, removedAssertion];

const newHollowTest: VerifyRule = {
  id: 'verify/new-hollow-test',
  severity: 'warning',
  summary: 'A change adds a test that cannot fail, or that does not run.',
  advice: 'Make it check a result of the code. It is only a note for a test that is skipped.',
  check: ({ tests }) =>
    reportEach(
      tests.added.filter(({ verdict }) => !canFail(verdict)),
      ({ file, verdict }) => `${file.path} ${verdict.strength}`,
      (first, others) => ({
        location: locate(first),
        severity: first.verdict.strength === 'skipped' ? 'info' : undefined,
        message: `${subjectOf(first, others)} added, but ${others > 0 ? 'prove nothing. In the first, ' : ''}${first.verdict.why}.`,
      }),
    ),
};

const failingTest: VerifyRule = {
  id: 'verify/failing-test',
  severity: 'warning',
  summary: 'A test that the change may affect failed in the test report.',
  advice: 'Mend the code, and run the tests again.',
  *check({ reportedTests, results }) {
    for (const found of reportedTests) {
      const result = results.resultOf(found);
      if (result?.state !== 'failed') continue;
      const detail = oneLine(detailOf(result) ?? '');
      yield {
        location: locate(found),
        message: `The test ${nameOf(found)} failed${detail ? `: ${detail}` : '.'}`,
      };
    }
  },
};

const editedExpectation: VerifyRule = {
  id: 'verify/edited-expectation',
  severity: 'info',
  summary: 'A change edits both what a test expects and the code that it checks.',
  advice: 'Make sure that the new value is the right one, and not just what the code now gives.',
  *check({ tests, selection }) {
    for (const { before, after, reworked } of tests.kept) {
      const [old, edited] = reworked[0] ?? [];
      const code = old && editedCodeUnder(after, selection);
      if (!old || !edited || code === undefined) continue;
      const [was, is] = quoteDifference(before.file.slice(old), after.file.slice(edited));
      const more = reworked.length > 1 ? `, and ${reworked.length - 1} more` : '';
      yield {
        location: after.file.locate(edited),
        message: `The test ${nameOf(after)} was edited along with ${code}: ${was} became ${is}${more}.`,
      };
    }
  },
};

const replacedTest: VerifyRule = {
  id: 'verify/replaced-test',
  severity: 'info',
  summary: 'A change deletes a test, and adds a different one in its place.',
  advice: 'Make sure that the new test checks all that still matters of the old one.',
  check: ({ tests }) =>
    reportEach(
      tests.deleted.flatMap((before) => (before.standIn ? { before, after: before.standIn } : [])),
      ({ after }) => after.file.path,
      ({ before, after }, others) => ({
        location: locate(after),
        message: `${subjectOf(before, others)} replaced by ${others > 0 ? 'new tests, such as ' : ''}${nameOf(after)}.`,
      }),
    ),
};

export const TEST_RULES = [
  ...WEAKENING_RULES,
  newHollowTest,
  failingTest,
  editedExpectation,
  replacedTest,
];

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

function subjectOf(first: FoundTest, others: number): string {
  return `The test ${nameOf(first)} ${others > 0 ? `and ${others} more in its file were` : 'was'}`;
}

function nameOf({ test }: FoundTest): string {
  return `"${test.names.at(-1)}"`;
}

function locate({ file, test }: FoundTest): Location {
  return file.locate(test.nameSpan);
}

/** The edited code that a test names, or else the nearest that its file reaches. */
function editedCodeUnder(
  { file, code }: TestVersion,
  selection: TestSelection,
): string | undefined {
  const reached = selection.files.find(({ path }) => path === file.path)?.reaches;
  const words = code.split(' ');
  const named = selection.changed.find(({ name }) => words.includes(name.split('.').at(-1) ?? ''));
  return reached && (named?.name ?? reached);
}
