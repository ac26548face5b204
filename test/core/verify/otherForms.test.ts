import assert from 'node:assert/strict';
import { depot, verify } from '../../support/changes';

const GO = [
  'fee_test.go',
  `package fee

func TestFee(t *testing.T) {
	cases := []struct{ days, want int }{
		{1, 2},
		{30, 60},
	}
	for _, each := range cases {
		if Fee(each.days) != each.want {
			t.Fail()
		}
	}
}
`,
];
const GO_SUBTESTS = [
  GO[0],
  GO[1].replace(/\t\tif [^]*?\t\t\}\n/, '\t\tt.Run(each.name, func(t *testing.T) {\n$&\t\t})\n'),
];
const PYTHON = [
  'tests/test_desk.py',
  `def same(days, want):
    assert fine(days) == want
    assert fine(-days) == 0

def test_fines():
    for name in ["Ana", "Bo"]:
        enrol(name)
    for days, want in [(1, 2), (30, 60)]:
        same(days, want)
`,
];
const SCRIPT = [
  'src/fee.test.ts',
  `it('charges', () => {
  const cases: Row[] = [[1, 2], [30, 60]];
  cases.forEach(([days, want]) => {
    expect(fee(days)).toBe(want);
  });
});
`,
];
const JAVA = [
  'src/test/java/FeeTest.java',
  `class FeeTest {
  @ParameterizedTest
  @CsvSource({"1,2", "30,60"})
  void charges(int days, int want) {
    assertEquals(want, Fee.of(days));
  }
}
`,
];
const RUST_TEST = '#[test]\nfn charges() {\n    assert_eq!(fee(30), 60);\n}\n';
const RUST = ['tests/fee.rs', RUST_TEST];

const GO_TABLE = /\tcases := ([^]*?\n\t\}\n)/;
const LOST = ['error removed-assertion'];

describe('tables, helpers and macros in a changed test', () => {
  for (const [what, [path, text], edit, expected] of [
    ['a row of a Go table is dropped', GO, ['\t\t{30, 60},\n', ''], LOST],
    ['a row of Go sub-tests is dropped', GO_SUBTESTS, ['\t\t{30, 60},\n', ''], LOST],
    [
      'a row is dropped in code with no indents',
      [GO[0], GO[1].replaceAll('\t', '')],
      ['{30, 60},\n', ''],
      LOST,
    ],
    ['a Go table is emptied', GO, ['\t\t{1, 2},\n\t\t{30, 60},\n', ''], LOST],
    ['a list is emptied', SCRIPT, ['[1, 2], [30, 60]', ''], LOST],
    ['a Go table now holds pointers', GO, ['[]struct', '[]*struct'], []],
    ['a row of a Python loop is dropped', PYTHON, [', (30, 60)', ''], LOST],
    ['a row of a forEach is dropped', SCRIPT, [', [30, 60]', ''], LOST],
    ['a row of a Java source is dropped', JAVA, [', "30,60"', ''], LOST],
    ['a helper loses an assertion', PYTHON, ['    assert fine(-days) == 0\n', ''], LOST],
    ['a Rust equality is negated', RUST, ['assert_eq', 'assert_ne'], LOST],
    [
      'a Rust test is made to expect a panic',
      RUST,
      ['fn ', '#[should_panic]\nfn '],
      ['error hollowed-test'],
    ],
    [
      'a Java test gains an assumption',
      JAVA,
      ['    assertEquals', '    assumeTrue(Fee.isOn());\n    assertEquals'],
      ['info skipped-test'],
    ],
    ['a loop that only sets up is shortened', PYTHON, [', "Bo"', ''], []],
    ['each row gains a column', SCRIPT, ['2], [30, 60]', '2, 0], [30, 60, 0]'], []],
    [
      'a table is moved out of its test',
      GO,
      [GO[1], `${GO[1].replace(GO_TABLE, '')}\nvar cases = ${GO_TABLE.exec(GO[1])[1]}`],
      [],
    ],
    [
      'an assertion is moved into a macro',
      RUST,
      [
        RUST_TEST,
        'macro_rules! costs { ($d:expr, $w:expr) => { assert_eq!(fee($d), $w) }; }\n#[test]\nfn charges() {\n    costs!(30, 60);\n}\n',
      ],
      [],
    ],
    [
      'a macro writes the test',
      RUST,
      [
        RUST_TEST,
        'macro_rules! case { ($n:ident, $d:expr) => { #[test] fn $n() { assert_eq!(fee($d), 60); } }; }\ncase!(charges, 30);\n',
      ],
      ['info deleted-test'],
    ],
  ])
    it(`gives ${expected.join() || 'nothing'} when ${what}`, async () => {
      const sandbox = depot({ [path]: text }).replace(path, ...edit);
      const { findings } = await verify(sandbox, '--strict');
      assert.deepEqual(
        findings.map(({ severity, rule }) => `${severity} ${rule.replace('verify/', '')}`),
        expected,
      );
    });
});
