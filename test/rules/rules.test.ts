import assert from 'node:assert/strict';
import { RULES } from '../../src/core/service/rules';
import { ADR_CASES } from './cases/adr';
import { AUDIT_CASES } from './cases/audit';
import { ID_CASES } from './cases/id';
import { PRD_CASES } from './cases/prd';
import { PRD_READING_CASES } from './cases/prdReading';
import { PRD_UPDATE_CASES } from './cases/prdUpdates';
import { PRD_CONTENT_CASES } from './cases/prdContent';
import { PROJECT_CASES } from './cases/project';
import { TRIAGE_CASES } from './cases/triage';
import { assertFails, assertPasses } from './harness';

const CASES = {
  ...AUDIT_CASES,
  ...ID_CASES,
  ...ADR_CASES,
  ...PRD_CASES,
  ...PRD_CONTENT_CASES,
  ...PRD_READING_CASES,
  ...PRD_UPDATE_CASES,
  ...TRIAGE_CASES,
  ...PROJECT_CASES,
};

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
