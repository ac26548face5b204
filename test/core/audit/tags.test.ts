import assert from 'node:assert/strict';
import fc from 'fast-check';
import { filesNamingRequirements, readTags, testName } from '../../../src/core/tests/projectTags';
import { readTestFile } from '../../../src/core/tests/testFile';
import { SourceFile } from '../../../src/core/text/sourceFile';
import { folderWith, open } from '../../support/projects';

/** In the samples, `R1` stands for REQ-1.0.0-01-01. */
const expand = (text) => text.replace(/\bR(\d)\b/g, 'REQ-1.0.0-01-0$1');

async function tagsIn(files) {
  const expanded = Object.entries(files).map(([path, text]) => [path, expand(text)]);
  const project = open(folderWith(Object.fromEntries(expanded)));
  return (await readTags(project, filesNamingRequirements(project))).tags;
}

const summarize = (tags) =>
  tags.map(
    (tag) => `${tag.requirement.at(-1)} ${tag.location.range.start.line + 1} ${testName(tag)}`,
  );

/** The text, and each tag in it as `REQ number, line, test`. */
const SAMPLES = {
  'tests/test_a.py': [
    `#!/usr/bin/env python
"""Module. @covers R1"""
@covers("R2")
class Suite:
    """@covers R3, R4."""
    def test_a(self):
        assert a  # @covers(R5)

    # @covers R6
    @mock.patch("x")
    @lib.covers(
        'R7',
    )
    async def test_b(self):
        # A comment may come first.
        '''Says more.

        @covers OBPI-1.0.0-01 R8 R9 and prose about R1
        '''
        source = """@covers R1"""
        f"@covers {x} R1"
        "@covers R1"
`,
    [
      '1 2 test_a.py',
      '2 3 Suite',
      '3 5 Suite',
      '4 5 Suite',
      '5 7 Suite › test_a',
      '6 9 Suite › test_b',
      '7 11 Suite › test_b',
      '8 18 Suite › test_b',
      '9 18 Suite › test_b',
    ],
  ],
  'web/a.spec.ts': [
    `// @covers R1
describe('suite', () => {
  /**
   * @covers R2,
   *   R3
   */
  it.each([1, 2])('each %d', async (n: number) => {
    const text = \`// @covers R9\` + '@covers R9';
  });
  test("inside", function () {
    // @covers R4
  });
});
export class Suite {
  @covers('R5') @test
  method(): void {}
}
it('@covers R9', () => {});`,
    [
      '1 1 suite',
      '2 4 suite › each %d',
      '3 4 suite › each %d',
      '4 11 suite › inside',
      '5 15 Suite › method',
    ],
  ],
  'web/__tests__/a.jsx': [
    `test.describe('page', () => {
  /* @covers(R1) */
  test.only('renders', () => render(<p>@covers R9</p>));
  // @covers R2
  it('waits', fakeAsync(() => tick()));
  // TODO: write one that @covers R9
  // @covers R9
  // it('is off', () => {});
  // @covers R9
  /* it.only('is off too', () => {}); */
});`,
    ['1 2 page › renders', '2 4 page › waits'],
  ],
  'pkg/a_test.go': [
    `package pkg

// TestA checks a.
// @covers R1
func TestA(t *testing.T) {
	s := \`// @covers R9\`
	// @covers R2
	t.Run("b", func(t *testing.T) {})
}`,
    ['1 4 TestA', '2 7 TestA › b'],
  ],
  'src/lib.rs': [
    `/// @covers R9
pub fn add() {}

#[cfg(test)]
mod tests {
    /// @covers R1
    #[tokio::test]
    #[covers("R2")]
    async fn adds() { let s = "// @covers R9"; }
}`,
    ['1 6 tests › adds', '2 8 tests › adds'],
  ],
  'app/src/test/java/ATest.java': [
    `class ATest {
  /** @covers R1 */
  @Test
  @Covers({"R2", "R3"})
  @DisplayName("@covers R9")
  void works() { String s = "@covers R9"; }
}`,
    ['1 2 ATest › works', '2 4 ATest › works', '3 4 ATest › works'],
  ],
  'features/a.feature': [
    `@R1
Feature: Search
  # @covers R9
  @slow @R2 # not @R9
  Scenario: One word
    Given a file
      """
      @R9
      Scenario: quoted
      """`,
    ['1 1 Feature: Search', '2 4 Scenario: One word'],
  ],
};

describe('tags', () => {
  for (const [path, [text, expected]] of Object.entries(SAMPLES)) {
    it(`are read from ${path}, however it was saved`, async () => {
      for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
        assert.deepEqual(summarize(await tagsIn({ [path]: saved })), expected);
      }
    });

    it(`lie inside ${path} at every stage of typing it`, async () => {
      const { host } = open(folderWith());
      const whole = expand(text);
      await fc.assert(
        fc.asyncProperty(fc.nat(whole.length), async (length) => {
          const file = new SourceFile(path, whole.slice(0, length));
          const { tests } = await readTestFile(file, host);
          for (const { range } of tests.flatMap(({ tags }) => tags)) {
            assert.match(file.line(range.start.line).text.slice(range.start.character), /^[@#]/);
            assert.ok(range.end.character <= file.line(range.end.line).text.length);
          }
        }),
      );
    });
  }

  it('span the tag and no more, counted in UTF-16 units', async () => {
    const tags = await tagsIn({
      'tests/a.py': '# 🙂 @covers R1 is next\n@covers("R2")  # as R3 does\ndef test(): pass',
    });
    const columns = tags.map(({ location: { range } }) => [
      range.start.character,
      range.end.character,
    ]);
    assert.deepEqual(columns, [
      [5, 28],
      [0, 26],
    ]);
  });

  it('are not taken from production code, ignored files or another project', async () => {
    const text = '# @covers R1\n';
    const tags = await tagsIn({
      '.gitignore': 'generated/\n',
      'src/app.py': text,
      'src/app.ts': '// @covers R1\n',
      'tests/generated/a.py': text,
      'tests/sample/specwarden.json': '{}',
      'tests/sample/tests/a.py': text,
      'node_modules/x/a.test.js': '// @covers R1\n',
    });
    assert.deepEqual(tags, []);
  });

  it('are taken from the configured folder instead of the usual one', async () => {
    const text = '# @covers R1\n';
    const tags = await tagsIn({
      '.gzkit.json': '{"paths": {"tests_root": "qa"}}',
      'qa/a.py': text,
      'tests/b.py': text,
    });
    assert.deepEqual(summarize(tags), ['1 1 a.py']);
  });
});
