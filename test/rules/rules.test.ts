import assert from 'node:assert/strict';
import { RULES } from '../../src/core/service/rules';
import { CASES } from './cases';
import { assertFails, assertPasses } from './harness';

describe('every rule', () => {
  it('has a failing and a passing case in test/rules/cases', () => {
    assert.deepEqual(
      Object.keys(CASES)
        .filter((id) => CASES[id].length > 0)
        .sort(),
      RULES.map(({ id }) => id).sort(),
    );
  });

  for (const [id, cases] of Object.entries(CASES))
    for (const ruleCase of cases)
      it(`${id} marks ${JSON.stringify(ruleCase.marks)}, and passes a sound project`, async () => {
        await assertPasses(id, ruleCase);
        await assertFails(id, ruleCase);
      });
});
