/** What a change did to the tests. */

import { detailOf } from '../../../evidence/results/testResults';
import type { TestSelection } from '../../../evidence/selection';
import { canFail } from '../../../tests/strength/verdict';
import { oneLine } from '../../../text/wording';
import type { TestVersion } from '../tests/versions';
import { quoteDifference } from './quotation';
import { locate, nameOf, onceEach, subjectOf } from './testReports';
import { reportEach, type VerifyRule } from './verifyRule';
import { WEAKENING_RULES } from './weakeningRules';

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
    for (const { before, after, reworked } of onceEach(tests.kept, (each) =>
      each.reworked.map(([old]) => old),
    )) {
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
