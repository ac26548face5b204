import {
  depot,
  FINE_TESTS,
  FINES,
  LIST,
  RATE_CHECKS,
  SPEC,
  WAIVE,
  WAIVE_TEST,
} from '../../support/changes';
import { report, testCase, touch } from '../../support/junit';
import { configure, withDefaults, write } from '../harness';

const inCode = (old, edited) => (sandbox) => sandbox.replace(FINES, old, edited);
const inTests = (old, edited) => (sandbox) => sandbox.replace(FINE_TESTS, old, edited);
const ranWith = (outcome) => (sandbox) => {
  sandbox.write({ 'junit.xml': report(testCase('tests.test_fines', 'test_rate', outcome)) });
  touch(sandbox, 5, 'junit.xml');
};
const withReport = [configure({ paths: { results: ['junit.xml'] } }), ['== 60', '== 61']];
const TICK = ['[ ]', '[x]'];
const NEW_RATE = ['fine(1) == 2', 'fine(1) == 3'];

export const VERIFY_CASES = withDefaults(
  { project: () => depot(), file: FINE_TESTS },
  {
    'verify/absent-file': [
      {
        project: () => depot({ 'other/reminders.py': WAIVE }),
        file: LIST,
        marks: '[x] T001 Create depot/reminders.py',
        fails: [TICK],
        passes: [TICK, write({ 'depot/reminder_mail.py': WAIVE })],
      },
    ],
    'verify/deleted-test': [
      {
        marks: 'test_rate',
        fails: [[WAIVE_TEST, '']],
        passes: [[WAIVE_TEST, ''], inCode(WAIVE, '')],
      },
    ],
    'verify/skipped-test': [
      {
        marks: 'test_rate',
        fails: [['def test_rate', '@pytest.mark.skip\ndef test_rate']],
        passes: [['def test_rate', '@pytest.mark.slow\ndef test_rate']],
      },
    ],
    'verify/hollowed-test': [
      {
        marks: 'test_rate',
        fails: [[RATE_CHECKS, '    assert True\n']],
        passes: [[RATE_CHECKS, '    assert [fine(1), fine(30)] == [2, 60]\n']],
      },
    ],
    'verify/removed-assertion': [
      {
        marks: 'test_rate',
        fails: [['    assert fine(30) == 60\n', '']],
        passes: [['    assert fine(30)', '\ndef test_month():\n    assert fine(30)']],
      },
    ],
    'verify/new-hollow-test': [
      {
        marks: 'test_later',
        fails: [[WAIVE_TEST, `${WAIVE_TEST}\ndef test_later():\n    pass\n`]],
        passes: [[WAIVE_TEST, `${WAIVE_TEST}\ndef test_later():\n    assert fine(9) == 18\n`]],
      },
    ],
    'verify/failing-test': [
      {
        marks: 'test_rate',
        fails: [...withReport, ranWith('failed')],
        passes: [...withReport, ranWith('passed')],
      },
    ],
    'verify/edited-expectation': [
      { marks: 'assert fine(1) == 3', fails: [NEW_RATE, inCode('* 2', '* 3')], passes: [NEW_RATE] },
    ],
    'verify/replaced-test': [
      {
        marks: 'test_guests_pay',
        fails: [[WAIVE_TEST, 'def test_guests_pay():\n    assert waive("guest") is False\n']],
        passes: [['test_staff_pay_nothing', 'test_waived']],
      },
    ],
    'verify/reworded-requirement': [
      {
        file: SPEC,
        marks: 'FR-001',
        fails: [['cost 2', 'cost 3']],
        passes: [['cost 2', 'cost 3'], inTests(...NEW_RATE)],
      },
    ],
    'verify/removed-requirement': [
      {
        file: SPEC,
        marks: '',
        fails: [['- **FR-001**: A late day MUST cost 2.\n', '']],
        passes: [['**FR-002**', '**FR-003**']],
      },
    ],
    'verify/unreached-code': [
      {
        file: FINES,
        marks: 'def remind():',
        fails: [[WAIVE, `${WAIVE}\ndef remind():\n    return 1\n`]],
        passes: [['days * 2', 'days * rate()\n\ndef rate():\n    return 2']],
      },
    ],
  },
);
