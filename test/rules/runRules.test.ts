import assert from 'node:assert/strict';
import { isUsed, runRules } from '../../src/core/findings/rule';
import { startOfFile } from '../../src/core/text/position';
import { folderWith, open } from '../support/projects';

const REPORT = { location: startOfFile('a.md'), message: 'Found.' };
const NOTHING = { findings: [], notChecked: [] };

const ruleWith = (fields) => ({
  id: 'test/rule',
  severity: 'warning',
  summary: 'A summary.',
  advice: 'Some advice.',
  check: () => [REPORT],
  ...fields,
});

/** A configuration that sets the rule to this level, or says nothing of it. */
function configWith(level) {
  const settings = { rules: { 'test/rule': level } };
  return open(folderWith({ 'specwarden.json': JSON.stringify(settings) })).config();
}

const run = (fields, { level, subject } = {}) =>
  runRules([ruleWith(fields)], subject, configWith(level));
const severities = (...args) => run(...args).findings.map(({ severity }) => severity);
const mustNotRun = () => assert.fail('it ran');

describe('runRules', () => {
  it("adds the rule's id and default severity to a report", () => {
    assert.deepEqual(run({}).findings, [{ ...REPORT, rule: 'test/rule', severity: 'warning' }]);
  });

  it('runs no part of a rule that is off, by default or by configuration', () => {
    const parts = { appliesTo: mustNotRun, needs: mustNotRun, check: mustNotRun };
    assert.deepEqual(run({ ...parts, severity: 'off' }), NOTHING);
    assert.deepEqual(run(parts, { level: 'off' }), NOTHING);
  });

  it('runs a rule that is off by default once the project sets a severity', () => {
    assert.deepEqual(severities({ severity: 'off' }, { level: 'error' }), ['error']);
  });

  it("prefers the project's severity to the report's, and the report's to the default", () => {
    const check = () => [{ ...REPORT, severity: 'info' }];
    assert.deepEqual(severities({ check }), ['info']);
    assert.deepEqual(severities({ check }, { level: 'error' }), ['error']);
  });

  it('skips a rule that does not apply, without listing it as not checked', () => {
    const appliesTo = (subject) => subject === 'draft';
    assert.deepEqual(severities({ appliesTo }, { subject: 'draft' }), ['warning']);
    assert.deepEqual(run({ appliesTo, needs: () => 'history' }, { subject: 'final' }), NOTHING);
  });

  it('lists a rule that lacks an input as not checked, and does not run it', () => {
    const needs = ({ hasHistory }) => (hasHistory ? undefined : 'history');
    assert.deepEqual(run({ needs, check: mustNotRun }, { subject: { hasHistory: false } }), {
      findings: [],
      notChecked: [{ check: 'A summary.', needs: 'history' }],
    });
    assert.deepEqual(severities({ needs }, { subject: { hasHistory: true } }), ['warning']);
  });

  for (const part of ['appliesTo', 'needs', 'check'])
    it(`reports a rule whose ${part} throws, and runs the others`, () => {
      const rules = [ruleWith({ [part]: mustNotRun }), ruleWith({ id: 'test/next' })];
      assert.deepEqual(
        runRules(rules, {}, configWith()).findings.map(({ rule }) => rule),
        ['internal/check-failed', 'test/next'],
      );
    });
});

describe('isUsed', () => {
  const uses = ['history'];
  for (const [name, fields, level, expected] of [
    ['an enabled rule lists the input', { uses }, undefined, true],
    ['no rule lists it', {}, undefined, false],
    ['the rule is turned off', { uses }, 'off', false],
    ['the rule is off by default', { uses, severity: 'off' }, undefined, false],
    ['the project turns the rule on', { uses, severity: 'off' }, 'info', true],
  ])
    it(`is ${expected} when ${name}`, () => {
      const rules = [ruleWith({ id: 'test/other' }), ruleWith(fields)];
      assert.equal(isUsed('history', rules, configWith(level)), expected);
    });
});
