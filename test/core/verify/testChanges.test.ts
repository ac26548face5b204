import assert from 'node:assert/strict';
import {
  depot,
  FINE_TESTS,
  FINES,
  RATE_CHECKS,
  remove,
  verify,
  WAIVE,
  WAIVE_TEST,
} from '../../support/changes';

const LOANS = 'src/loans.ts';
const LOAN_TESTS = 'src/loans.test.ts';
const DUE =
  "it('is due in a fortnight', () => {\n  expect(due(1)).toBe(15);\n  expect(due(2)).toBe(16);\n});\n";
const SCRIPT = {
  [LOANS]: 'export const due = (day) => day + 14;\nexport const late = (day) => day > 14;\n',
  [LOAN_TESTS]: `import { due, late } from './loans';\n${DUE}it.each([[15], [16], [40]])('is late on %i', (day) => expect(late(day)).toBe(true));\n`,
};
const HELPER = {
  'tests/checks.py': 'def same(got, want):\n    assert got == want\n',
  'tests/test_week.py':
    'from tests.checks import same\nfrom depot.fines import fine\n\ndef test_week():\n    same(fine(7), 14)\n',
};

const inTests = (old, edited) => (sandbox) => sandbox.replace(FINE_TESTS, old, edited);
const inScript = (old, edited) => (sandbox) => sandbox.replace(LOAN_TESTS, old, edited);
const moveTo = (path) => (sandbox) =>
  remove(sandbox.write({ [path]: sandbox.read(FINE_TESTS) }), FINE_TESTS);

async function warningsAfter(edit) {
  const sandbox = depot({ ...SCRIPT, ...HELPER });
  edit(sandbox);
  const { findings, exitCode } = await verify(sandbox, '--strict');
  const errors = findings.filter(({ severity }) => severity !== 'info');
  assert.equal(exitCode, errors.length > 0 ? 3 : 0);
  return errors.map(({ rule }) => rule.replace('verify/', ''));
}

describe('what a change did to the tests', () => {
  for (const [what, edit, expected] of [
    ['deleting a file', (sandbox) => remove(sandbox, FINE_TESTS), ['deleted-test', 'deleted-test']],
    [
      'commenting a test out',
      inTests(WAIVE_TEST, WAIVE_TEST.replace(/^(?=.)/gm, '# ')),
      ['deleted-test'],
    ],
    [
      'renaming a test so that it is not collected',
      inTests('def test_rate', 'def _test_rate'),
      ['deleted-test'],
    ],
    [
      'renaming a file so that it is not collected',
      moveTo('tests/old_fines.py'),
      ['deleted-test', 'deleted-test'],
    ],
    [
      'swapping a test for a hollow one',
      inTests(WAIVE_TEST, 'def test_ok():\n    assert True\n'),
      ['new-hollow-test', 'deleted-test'],
    ],
    [
      'deleting a test and renaming a variable of the code',
      (sandbox) =>
        inTests(
          WAIVE_TEST,
          '',
        )(sandbox).write({ [FINES]: sandbox.read(FINES).replaceAll('member', 'who') }),
      ['deleted-test'],
    ],
    [
      'marking a test as expected to fail',
      inTests('def test_rate', '@pytest.mark.xfail\ndef test_rate'),
      ['skipped-test'],
    ],
    ['focusing on another test', inScript("it('is due", "it.only('is due"), ['skipped-test']],
    [
      'swapping a test for an unrelated one',
      inTests(WAIVE_TEST, 'def test_week():\n    assert fine(7) == 14\n'),
      ['deleted-test'],
    ],
    ['returning early', inTests(RATE_CHECKS, `    return\n${RATE_CHECKS}`), ['hollowed-test']],
    [
      'checking only that a value exists',
      inTests(RATE_CHECKS, '    assert fine(1) is not None\n'),
      ['hollowed-test'],
    ],
    [
      'emptying a shared helper',
      (sandbox) => sandbox.replace('tests/checks.py', 'assert got == want', 'pass'),
      ['hollowed-test'],
    ],
    [
      'swapping an assertion for a constant',
      inTests('fine(30) == 60', 'True'),
      ['removed-assertion'],
    ],
    [
      'swapping an assertion for "is defined"',
      inScript('toBe(16)', 'toBeDefined()'),
      ['removed-assertion'],
    ],
    [
      'swapping an assertion for a copy of another',
      inTests('fine(30) == 60', 'fine(1) == 2'),
      ['removed-assertion'],
    ],
    [
      'swapping an exact value for any value',
      inTests('fine(30) == 60', 'fine(30)'),
      ['removed-assertion'],
    ],
    [
      'swapping an exact value for a bound',
      inScript('toBe(16)', 'toBeGreaterThan(0)'),
      ['removed-assertion'],
    ],
    ...[
      'assert fine(30) == 60 or True',
      'assert True or fine(30) == 60',
      'assert fine(30) == fine(30)',
      'assert (fine(30) == 60, "two a day")',
      'return\n    assert fine(30) == 60',
      'if False:\n        assert fine(30) == 60',
      'try:\n        assert fine(30) == 60\n    except AssertionError:\n        pass',
      'def later():\n        assert fine(30) == 60',
    ].map((idle) => [
      `making one assertion of two idle, as in ${JSON.stringify(idle)}`,
      inTests('assert fine(30) == 60', idle),
      ['removed-assertion'],
    ]),
    [
      'catching one assertion of two, and adding another',
      inScript(
        'expect(due(2)).toBe(16);',
        'try { expect(due(2)).toBe(16); } catch {}\n  expect(due(0)).not.toBe(0);',
      ),
      ['removed-assertion'],
    ],
    [
      'defining the code under test in the test file',
      inTests(WAIVE_TEST, `def fine(days):\n    return days * 2\n\n${WAIVE_TEST}`),
      ['hollowed-test'],
    ],
    [
      'swapping an import for a copy',
      inScript(
        "due, late } from './loans';",
        "late } from './loans';\nconst due = (day) => day + 14;",
      ),
      ['hollowed-test'],
    ],
    ['dropping a row of cases', inScript(', [40]', ''), ['removed-assertion']],
  ])
    it(`accuses ${what}`, async () => {
      assert.deepEqual((await warningsAfter(edit)).sort(), expected.toSorted());
    });

  for (const [what, edit] of [
    ['moving a file', moveTo('tests/money/test_charges.py')],
    [
      'moving a test to another file under another name',
      (sandbox) =>
        inTests(
          WAIVE_TEST,
          '',
        )(sandbox).write({
          'tests/test_staff.py': `from depot.fines import waive\n\n${WAIVE_TEST.replace('staff_pay_nothing', 'free')}`,
        }),
    ],
    ['putting a test in a group', inScript(DUE, `describe('loans', () => {\n${DUE}});\n`)],
    [
      'repeating a check after more steps',
      inTests('    assert fine(30) == 60\n', '    waive("staff")\n    assert fine(1) == 2\n'),
    ],
    [
      'wrapping the code under test under its own name',
      inScript(
        "due, late } from './loans';",
        "due as real, late } from './loans';\nconst due = (day) => real(day);",
      ),
    ],
    [
      'wrapping a member of the module under its own name',
      inScript(
        "{ due, late } from './loans';",
        "* as loans from './loans';\nconst { late } = loans;\nconst due = (day) => loans.due(day);",
      ),
    ],
    [
      'cleaning up after an assertion',
      inScript('expect(due(2)).toBe(16);', 'try { expect(due(2)).toBe(16); } finally { late(0); }'),
    ],
    ['reformatting', inScript('expect(due(2)).toBe(16);', 'expect(\n    due(2),\n  ).toBe(16)')],
    [
      'removing a test with its function',
      (sandbox) => inTests(WAIVE_TEST, '')(sandbox).replace(FINES, WAIVE, ''),
    ],
    [
      'removing a test file with its module',
      (sandbox) => remove(remove(sandbox, LOANS), LOAN_TESTS),
    ],
    [
      'merging assertions',
      inScript(
        'due(1)).toBe(15);\n  expect(due(2)).toBe(16)',
        '[due(1), due(2)]).toEqual([15, 16])',
      ),
    ],
    [
      'moving assertions into a helper',
      inTests(
        RATE_CHECKS,
        '    costs({1: 2, 30: 60})\n\ndef costs(table):\n    for days in table:\n        assert fine(days) == table[days]\n',
      ),
    ],
    [
      'saving with other line endings',
      (sandbox) =>
        sandbox.write({
          [FINE_TESTS]: `\uFEFF${sandbox.read(FINE_TESTS).replaceAll('\n', '\r\n')}`,
        }),
    ],
  ])
    it(`does not accuse ${what}`, async () => {
      assert.deepEqual(await warningsAfter(edit), []);
    });

  it('says why an assertion that is still there is lost', async () => {
    const sandbox = inTests('    assert fine(30)', '    return\n    assert fine(30)')(depot());
    assert.deepEqual(
      (await verify(sandbox)).findings.map(({ message }) => message),
      [
        'The test "test_rate" lost the assertion `assert fine(30) == 60`: it returns before its assertions.',
      ],
    );
  });

  it('only notes a test that went with a parameter', async () => {
    const sandbox = depot({
      'depot/desk.py': 'def lend(book, grace=0):\n    return book\n',
      'depot/settings.py': 'grace = 3\n',
      'tests/test_desk.py': 'def test_grace():\n    assert lend(1, grace=2) == 1\n',
    });
    remove(sandbox, 'tests/test_desk.py').replace('depot/desk.py', ', grace=0', '');
    assert.deepEqual(
      (await verify(sandbox)).findings.map(({ severity, rule }) => `${severity} ${rule}`),
      ['info verify/unreached-code', 'info verify/deleted-test'],
    );
  });

  it('only notes an assertion on the mock of a call that is gone', async () => {
    const IMPORT = 'from depot.desk import lend\n';
    const [mock, check] = [
      '    sent = patch("depot.desk.send")\n',
      '    sent.assert_called_once()\n',
    ];
    const sandbox = depot({
      'depot/desk.py': 'def lend(book):\n    send(book)\n    return book\n',
      'tests/test_desk.py': `${IMPORT}def test_lend():\n${mock}    assert lend(1) == 1\n${check}`,
    }).write({ 'tests/test_desk.py': `${IMPORT}def test_lend():\n    assert lend(1) == 1\n` });
    const found = async () =>
      (await verify(sandbox)).findings.map(({ severity, rule }) => `${severity} ${rule}`);
    assert.deepEqual(await found(), ['warning verify/removed-assertion']);
    sandbox.replace('depot/desk.py', '    send(book)\n', '');
    assert.deepEqual(await found(), ['info verify/removed-assertion']);
  });

  it('only notes the deletion of a test whose checks another file makes', async () => {
    const testOf = (days) =>
      `def test_${days}():\n    with pytest.raises(ValueError, match="days cannot be negative"):\n        fine(-${days})\n`;
    const sandbox = depot({ 'tests/test_a.py': testOf(1), 'tests/test_b.py': testOf(2) });
    const [{ severity, message }] = (await verify(remove(sandbox, 'tests/test_a.py'))).findings;
    assert.deepEqual(
      [severity, message],
      ['info', 'The test "test_1" was deleted, and tests/test_b.py makes the same checks.'],
    );
  });

  it('names the row that was dropped, and not one that was edited', async () => {
    const sandbox = depot(SCRIPT).replace(LOAN_TESTS, '[15], [16], [40]', '[16], [41]');
    assert.match((await verify(sandbox)).findings[0].message, /lost the case `\[15\]`/);
  });

  it('accuses the deletion of a test that stood in a source file', async () => {
    const test = '#[test]\nfn late_fee() { assert_eq!(fee("one day"), 2); }\n';
    const sandbox = depot({ 'src/lib.rs': `pub fn fee(_: &str) -> u8 { 2 }\n${test}` });
    const { findings } = await verify(sandbox.replace('src/lib.rs', test, ''));
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['verify/deleted-test'],
    );
  });

  it('notes a new skip that has a condition, and does not block on it', async () => {
    const sandbox = inTests(
      'def test_rate',
      '@pytest.mark.skipif(ON_WINDOWS)\ndef test_rate',
    )(depot());
    const { findings, exitCode } = await verify(sandbox, '--strict');
    assert.deepEqual(
      [findings.map(({ message }) => message), exitCode],
      [['The test "test_rate" is now skipped on a condition.'], 0],
    );
  });

  it('blocks a weakened test only under --strict', async () => {
    const { verdict, exitCode } = await verify(inTests(WAIVE_TEST, '')(depot()));
    assert.deepEqual([verdict, exitCode], ['look', 0]);
  });

  it('tells many like findings of one file as one', async () => {
    const tests = [1, 2, 3, 4, 5].map(
      (n) => `def test_${n}():\n    assert fine(${n}) == ${n * 2}\n`,
    );
    const { findings } = await verify(
      remove(depot({ 'tests/test_days.py': tests.join('') }), 'tests/test_days.py'),
    );
    assert.deepEqual(
      findings.map(({ message }) => message),
      [
        'The test "test_1" and 4 more in its file were deleted, but the code that they use is still there.',
      ],
    );
  });

  it('quotes an expected value that was edited beside its code', async () => {
    const sandbox = depot(SCRIPT)
      .replace(LOANS, '+ 14', '+ 13')
      .replace(LOAN_TESTS, '(15)', '(14)');
    const [{ message }] = (await verify(sandbox)).findings;
    assert.equal(
      message,
      'The test "is due in a fortnight" was edited along with due: `expect(due(1)).toBe(15)` became `expect(due(1)).toBe(14)`.',
    );
  });
});
