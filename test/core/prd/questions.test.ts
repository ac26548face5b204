import assert from 'node:assert/strict';
import { applyEdits, DRAFT, edited, projectWithPrd, review } from '../../support/prds';

const EXPIRY = 'Should a return code expire as a pickup code does?';

const withSummary = (summary, question = EXPIRY) =>
  DRAFT.replace(/A recipient asks.*/, summary).replace(EXPIRY, question);

describe('a mandatory section that is only a TBD', () => {
  for (const [summary, question] of [
    ['[TBD]'],
    ['TBD, to be written later.'],
    ['[TBD] We have had no time to write this part down, and will do so next week.'],
    ['| Step |\n| - |\n| TBD |'],
    ['[TBD — see OQ-01]'],
    ['[TBD] (OQ-01)'],
    ['[TBD — how returns work]'],
    ['[TBD — who prints the code on the label]'],
    ['[TBD — not written yet, see OQ-01]', 'Is the contract written yet?'],
    ['[TBD]', 'Should the receipt have a summary?'],
  ])
    it(`is not excused as "${summary}" by "${question ?? EXPIRY}", until it is fixed`, async () => {
      const text = withSummary(summary, question);
      const { verdict, findings } = await review(projectWithPrd(text));
      assert.deepEqual([verdict, findings[0].rule], ['revise', 'prd/tbd-without-question']);
      const fixed = await review(projectWithPrd(applyEdits(text, findings[0].fix.edits)));
      assert.deepEqual([fixed.verdict, fixed.findings], ['pass', []]);
    });

  for (const [summary, question] of [
    ['[TBD]', 'What belongs under Solution Summary?'],
    ['[TBD — see OQ-01]', 'Which approach do we take: lockers or couriers?'],
    ['[TBD — lockers or couriers]', 'Do we use lockers or couriers?'],
    ['[TBD — depends on when codes expire, see OQ-01]'],
  ])
    it(`is excused as "${summary}" by "${question ?? EXPIRY}"`, async () => {
      const { verdict, findings } = await review(projectWithPrd(withSummary(summary, question)));
      assert.deepEqual([verdict, findings], ['pass', []]);
    });

  it('is told from a written section with one TBD, where a cited question is taken on trust', async () => {
    const text = edited(DRAFT, ['next round.', 'next round. The fee is [TBD, see OQ-01].']);
    assert.deepEqual((await review(projectWithPrd(text))).findings, []);
  });
});
