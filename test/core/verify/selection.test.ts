import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { selectTests, selectTestsFor } from '../../../src/core/evidence/selection';
import { changeSince } from '../../../src/core/history/change';
import { folderWith, open } from '../../support/projects';

const pytest = (imports, name, check) => `${imports}\n\ndef test_${name}():\n    assert ${check}\n`;
const vitest = (imports, name, value) =>
  `import { expect, it } from 'vitest';\n${imports}\nit('${name}', () => expect(${value}).toBe(1));\n`;

const PYTHON = {
  'depot/__init__.py': 'from .fines import fine\n',
  'depot/fines.py':
    'RATE = 2\n\ndef fine(days):\n    return days * RATE\n\ndef waive():\n    return 0\n\ndef unused():\n    return 1\n',
  'depot/loans.py':
    'from . import fines\n\nclass Loan:\n    def owed(self):\n        return fines.fine(3)\n',
  'depot/doors.py': 'def opens():\n    return open("depot/codes.csv").read()\n',
  'depot/codes.csv': '1234\n',
  'tests/conftest.py':
    'import pytest\nfrom depot.loans import Loan\n\n@pytest.fixture\ndef loan():\n    return Loan()\n',
  'tests/test_fine.py': pytest('from depot import fine', 'fine', 'fine(1) == 2'),
  'tests/test_waive.py': pytest('from depot.fines import waive', 'waive', 'waive() == 0'),
  'tests/test_loan.py': 'def test_owed(loan):\n    assert loan.owed() == 6\n',
  'tests/test_door.py': pytest('from depot.doors import opens', 'door', 'opens()'),
  'README.md': '# Depot\n',
};

const SCRIPT = {
  'package.json': '{"devDependencies": {"vitest": "3"}}',
  'src/types.ts': 'export interface Loan { days: number }\n',
  'src/fines.ts':
    "import type { Loan } from './types';\nconst RATE = 1;\nexport const fine = (loan: Loan) => loan.days * RATE;\nexport function waive() { return 1; }\n",
  'src/index.ts': "export { fine as charge } from './fines.js';\nexport * from './doors';\n",
  'src/doors.ts': 'export function opens() { return 1; }\n',
  'test/charge.test.ts': vitest("import { charge } from '../src';", 'charges', 'charge({})'),
  'test/doors.test.ts': vitest("import * as depot from '../src';", 'opens', 'depot.opens()'),
  'test/waive.test.ts': vitest("import { waive } from '../src/fines';", 'waives', 'waive()'),
};

async function selectionAfter(files, edit) {
  const sandbox = folderWith(files).init();
  sandbox.commit('Start');
  if (Array.isArray(edit)) sandbox.replace(...edit);
  else edit(sandbox);
  return selectTests(await changeSince(open(sandbox), sandbox.git('rev-parse', 'HEAD')));
}

const stems = ({ files }) =>
  files.map(({ path }) => /(\w+?)(?:\.test)?\.\w+$/.exec(path)[1].replace('test_', '')).sort();

describe('which tests to run', () => {
  for (const [what, files, edit, expected] of [
    ['a function', PYTHON, ['depot/fines.py', 'return 0', 'return 5'], ['waive']],
    ['a constant', PYTHON, ['depot/fines.py', '= 2', '= 3'], ['fine', 'loan']],
    ['a fixture', PYTHON, ['tests/conftest.py', 'Loan()', 'None'], ['loan']],
    ['a data file', PYTHON, ['depot/codes.csv', '1234', '1'], ['door']],
    ['a comment', PYTHON, ['depot/fines.py', 'RATE = 2', 'RATE = 2  # a day'], []],
    ['a document', PYTHON, ['README.md', 'Depot', 'The depot'], []],
    [
      'a syntax error',
      PYTHON,
      ['depot/fines.py', 'def unused():', 'def unused(:'],
      ['door', 'fine', 'loan', 'waive'],
    ],
    ['a deleted module', PYTHON, ({ root }) => rmSync(join(root, 'depot/doors.py')), ['door']],
    ['a renamed re-export', SCRIPT, ['src/fines.ts', '= 1', '= 2'], ['charge']],
    ['a wildcard export', SCRIPT, ['src/doors.ts', '1', '2'], ['doors']],
    ['a type', SCRIPT, ['src/types.ts', 'number', 'string'], ['charge']],
    [
      'code that runs on load',
      SCRIPT,
      ['src/doors.ts', 'export', 'install();\nexport'],
      ['charge', 'doors'],
    ],
  ])
    it(`follows a change to ${what}`, async () => {
      const selection = await selectionAfter(files, edit);
      assert.deepEqual(stems(selection), expected);
      assert.equal(selection.allBecause, undefined);
    });

  it('names the direct tests, and gives a command for the wider set', async () => {
    const { direct, commands } = await selectionAfter(PYTHON, ['depot/fines.py', 'days *', '1 *']);
    assert.deepEqual(direct, [
      { path: 'tests/test_fine.py', names: ['test_fine'], line: 3, why: 'uses fine' },
    ]);
    assert.deepEqual(commands, [
      { runner: 'pytest', command: 'python -m pytest tests/test_fine.py tests/test_loan.py' },
    ]);
  });

  for (const [what, files, edit, because] of [
    ['dependencies', SCRIPT, ['package.json', '"3"', '"4"'], /^package\.json says how/],
    [
      'a file that no code names',
      PYTHON,
      (sandbox) => sandbox.write({ 'rates.yaml': 'day: 2\n' }),
      /^No code names rates\.yaml/,
    ],
    [
      "the runner's set-up",
      {
        ...SCRIPT,
        'vitest.config.ts': "export default { test: { setupFiles: ['./test/boot.ts'] } };\n",
        'test/boot.ts': "import { opens } from '../src/doors';\nopens();\n",
      },
      ['src/doors.ts', '1', '2'],
      /^The runner's set-up in test\/boot\.ts depends on opens/,
    ],
  ])
    it(`says that only all of them are safe after a change to ${what}`, async () => {
      const { allBecause, files: selected, testFileCount } = await selectionAfter(files, edit);
      assert.match(allBecause, because);
      assert.equal(selected.length, testFileCount);
    });

  it('counts a test that starts the program', async () => {
    const files = {
      ...PYTHON,
      'depot/__main__.py': 'from .fines import waive\nif __name__ == "__main__":\n    waive()\n',
      'tests/test_cli.py': pytest('import subprocess', 'cli', 'subprocess.run(["depot"])'),
    };
    const selection = await selectionAfter(files, ['depot/fines.py', 'return 0', 'return 5']);
    assert.deepEqual(stems(selection), ['cli', 'waive']);
  });

  it('lists changed code that no test reaches', async () => {
    const { unreached } = await selectionAfter(PYTHON, (sandbox) =>
      sandbox.replace('depot/fines.py', 'return 1', 'return 2').replace('depot/fines.py', '0', '5'),
    );
    assert.deepEqual(unreached, [
      { path: 'depot/fines.py', name: 'unused', line: 9, hasNamesake: false },
    ]);
  });

  it('quotes a path that a shell would act on', async () => {
    const { commands } = await selectionAfter(SCRIPT, (sandbox) =>
      sandbox.write({ "test/it's $(x).test.ts": vitest('', 'runs', 'x()') }),
    );
    assert.equal(commands[0].command, "npx vitest run 'test/it'\\''s $(x).test.ts'");
  });

  for (const [runner, files, edited, command] of [
    [
      'go',
      {
        'go.mod': 'module example.com/depot\n',
        'fines/fines.go': 'package fines\nfunc Fine() int { return 1 }\n',
        'desk/desk_test.go':
          'package desk\nimport "example.com/depot/fines"\nfunc TestDesk(t *testing.T) { fines.Fine() }\n',
        'door/door_test.go': 'package door\nfunc TestDoor(t *testing.T) {}\n',
      },
      'fines/fines.go',
      'go test ./desk',
    ],
    [
      'behave',
      {
        'depot/fines.py': 'def fine():\n    return 1\n',
        'features/steps/test_fines.py':
          'from behave import then\nfrom depot.fines import fine\n\n@then("it costs")\ndef step(context):\n    assert fine()\n',
      },
      'depot/fines.py',
      'python -m behave',
    ],
    [
      'cargo',
      {
        'Cargo.toml': '[package]\nname = "depot"\n',
        'src/lib.rs': 'pub fn fine() -> u8 { 1 }\n',
        'tests/fines.rs': '#[test]\nfn due() { assert_eq!(depot::fine(), 1); }\n',
        'tests/doors.rs': '#[test]\nfn door() { assert!(other()); }\n',
      },
      'src/lib.rs',
      'cargo test --test=fines',
    ],
    [
      'maven',
      {
        'pom.xml': '<project/>',
        'src/main/java/Fines.java': 'class Fines { static int fine() { return 1; } }\n',
        'src/test/java/FinesTest.java': 'class FinesTest { @Test void due() { Fines.fine(); } }\n',
        'src/test/java/DoorTest.java': 'class DoorTest { @Test void opens() { open(); } }\n',
      },
      'src/main/java/Fines.java',
      'mvn test -Dtest=FinesTest -Dsurefire.failIfNoSpecifiedTests=false',
    ],
  ])
    it(`gives a command for ${runner}`, async () => {
      const { commands } = await selectionAfter(files, [edited, '1', '2']);
      assert.deepEqual(commands, [{ runner, command }]);
    });

  it('answers for code that someone only means to change', async () => {
    const project = open(folderWith(PYTHON));
    const selection = await selectTestsFor(project, [
      { path: 'depot/loans.py', name: 'Loan.owed' },
    ]);
    assert.deepEqual(stems(selection), ['loan']);
  });
});
