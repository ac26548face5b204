import assert from 'node:assert/strict';
import { codeOf, readTestFile } from '../../../src/core/tests/testFile';
import { SourceFile } from '../../../src/core/text/sourceFile';
import { folderWith, open } from '../../support/projects';

/** For each language: a test's frame, its body, edits that check the same, and edits that do not. */
const SAMPLES = {
  'test_a.py': {
    frame: (body) => `def test_a(self):\n${body.replace(/^/gm, '    ')}\n`,
    body: 'got = total([1, 2], unit="kg")\nassert got == 3\nself.assertIn("ab", log)',
    same: [
      ['got = ', '"""Adds."""\n# why\ngot = '],
      ['== 3', '== 3, f"got {got}"'],
      ['log)', 'log, result.output)'],
      ['log)', 'log, msg="lost")'],
      ['assert got', 'print(got)\nassert True\npass\nassert got'],
      ['([1, 2], unit="kg")', "(\n  [1, 2,],\n  unit='kg',\n)"],
      ['got == 3', '(\n  got\n  == 3\n)'],
      ['"ab"', '"a" "b"'],
      ['got', 'result'],
    ],
    different: [
      ['== 3', '== 4'],
      ['== 3', '== "3"'],
      ['"ab"', '"a b"'],
      ['unit=', 'scale='],
      ['assertIn', 'assertNotIn'],
    ],
  },
  'a.test.ts': {
    frame: (body) => `it('a', () => {\n${body}\n});`,
    body: `const got = total({ a: 1.50 }, (x) => x, "it's");\nexpect(got).toBe(3);`,
    same: [
      ['expect(got)', 'console.log(got); expect(got, "the sum")\n'],
      ['{ a: 1.50 }, (x) => x, "it\'s"', "{'a': 1.5,}, x => x, 'it\\'s'"],
      [';', ''],
    ],
    different: [['.toBe', '.not.toBe']],
  },
  'a_test.go': {
    frame: (body) => `package a\nfunc TestA(t *testing.T) {\n${body}\n}`,
    body: 'if got := Total(1); got != 3 { t.Fatalf("got %d", got) }\nassert.Equal(t, 1, N())',
    same: [
      ['"got %d", got)', '"wrong"); t.Log(got)'],
      ['N())', 'N(), "n")'],
    ],
    different: [['t.Fatalf', 't.Logf']],
  },
  'tests/a.rs': {
    frame: (body) => `#[test]\nfn a() {\n${body}\n}`,
    body: 'assert_eq!(total(&[1]), 1);',
    same: [[', 1);', ', 1, "of {}", name); println!("ok");']],
    different: [['&[1]', '&[]']],
  },
  'src/test/ATest.java': {
    frame: (body) => `class ATest { @Test void a() {\n${body}\n} }`,
    body: 'assertEquals(3, total());',
    same: [
      ['(3,', '("the sum", 3,'],
      ['())', '(), "the sum")'],
    ],
    different: [['())', '(), 0.5)']],
  },
};

describe('the code of a test', () => {
  async function codeIn(path, text, kind = 'test') {
    const file = new SourceFile(path, text);
    const testFile = await readTestFile(file, open(folderWith()).host);
    const test = testFile.tests.find((each) => each.kind === kind) ?? assert.fail(text);
    return codeOf(file, testFile, test);
  }

  for (const [path, { frame, body, same, different }] of Object.entries(SAMPLES))
    it(`changes in ${path} only with what the test gives or expects`, async () => {
      const after = ([from, to]: string[]) => codeIn(path, frame(body.replaceAll(from, to)));
      const before = await codeIn(path, frame(body));
      for (const edit of same) assert.equal(await after(edit), before);
      for (const edit of different) assert.notEqual(await after(edit), before);
    });

  it('is the same for a class whose tests are renamed or reordered', async () => {
    const inClass = (...tests) => codeIn('test_a.py', `class TestA:\n${tests.join('\n')}`, 'group');
    assert.equal(
      await inClass('  def test_a(self): assert a()', '  def test_b(self): assert b()'),
      await inClass('  def test_c(self): assert b()', '  def test_a(self): assert a()'),
    );
  });
});
