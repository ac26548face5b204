import assert from 'node:assert/strict';
import fc from 'fast-check';
import { beforeBodyEdit } from '../../../src/core/evidence/bodyEdit';
import { codeOfVersion } from '../../../src/core/evidence/testVersion';
import { readTestFile } from '../../../src/core/tests/testFile';
import { SourceFile } from '../../../src/core/text/sourceFile';
import { folderWith, open } from '../../support/projects';

const TAG = '@covers REQ-0.1.0-01-01';
const SHAPES = {
  'test_a.py': {
    around: (lines) =>
      `class TestA:\n    # ${TAG}\n    def test_a(self):\n        """Adds."""\n${lines}\n\n    def test_b(self):\n        assert b()\n`,
    lines: [
      '        x = f(1)',
      '        assert x == 2',
      '        # note',
      '',
      '        s = """\nraw\n"""',
      '        g(\n1)',
      '    def test_c(self):\n        assert c()',
    ],
  },
  'a.test.ts': {
    around: (lines) => `// ${TAG}\nit('test_a', () => {\n${lines}\n});\nit('b', () => {});\n`,
    lines: [
      '  const x = f(1);',
      '  expect(x).toBe(2);',
      '  // note',
      '',
      '  g(`\n});\n`);',
      "});\nit('c', () => {\n  c();",
    ],
  },
};

describe('finding an earlier version of a test without a parse', () => {
  const { host } = open(folderWith());
  async function parsed(file) {
    const testFile = await readTestFile(file, host);
    return { file, testFile, test: testFile.tests.find(({ names }) => names.at(-1) === 'test_a') };
  }

  for (const [path, { around, lines }] of Object.entries(SHAPES))
    it(`agrees with a parse whenever it answers, in ${path}`, async () => {
      const version = fc
        .array(fc.constantFrom(...lines), { minLength: 1, maxLength: 3 })
        .map((chosen) => new SourceFile(path, around(chosen.join('\n'))));
      let answers = 0;
      for (const [later, earlier] of fc.sample(fc.tuple(version, version), 300)) {
        const found = beforeBodyEdit(await parsed(later), earlier);
        if (!found) continue;
        answers++;
        assert.equal(codeOfVersion(found), codeOfVersion(await parsed(earlier)), earlier.text);
      }
      assert.ok(answers > 30, `only ${answers} answers`);
    });
});
