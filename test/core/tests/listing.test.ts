import assert from 'node:assert/strict';
import { testListSchema } from '../../../src/core/service/testList';
import { filesNamingRequirements, readTags } from '../../../src/core/tests/projectTags';
import { cli, folderWith, open } from '../../support/projects';

async function listed(files, ...paths) {
  const { stdout, stderr } = await cli(folderWith(files), 'tests', '--json', ...paths);
  assert.equal(stderr, '');
  return testListSchema.parse(JSON.parse(stdout)).tests;
}

/** The text of each file, and the names of the tests that its runner collects. */
const SAMPLES = {
  'shop/test_cart.py': [
    `def make(): ...
def test_top():
    def test_nested(): ...
@pytest.fixture
def test_data(): ...
class TestCart:
    def test_adds(self): ...
    def total(self): ...
class Checks(unittest.TestCase):
    def testCamel(self): ...
class Plain:
    def test_uncollected(self): ...`,
    ['test_top', 'TestCart.test_adds', 'Checks.testCamel'],
  ],
  'web/test/cart.ts': [
    `const make = () => {};
describe('cart', () => {
  test.beforeEach('reset', () => {});
  it('adds', async () => { await test.step('one', () => {}); });
  it('adds', () => { const it = load(); it.get('a'); });
  it.todo('removes');
  it.each([1])('row %d', (n) => {});
  function shared() { it('is shared', () => {}); }
  dbTest('saves', () => {});
  (isLinux ? it : it.skip)('links', () => {});
  test('by macro', macro, 1);
});`,
    ['adds', 'adds~2', 'removes', 'row %d', 'is shared', 'saves', 'links', 'by macro'].map(
      (name) => `cart.${name}`,
    ),
  ],
  'cart_test.go': [
    `package cart
func TestMain(m *testing.M) {}
func Testify() {}
func TestAdds(t *testing.T) { t.Run("one", func(t *testing.T) {}) }
func (s *Suite) TestSaves() {}`,
    ['TestAdds', 'TestAdds.one', 'TestSaves'],
  ],
  'src/cart.rs': [
    `fn test_mode() {}
#[cfg(test)]
mod tests {
    fn make() {}
    #[tokio::test]
    async fn adds() {}
    // #[test]
    fn removes() {}
}`,
    ['tests.adds'],
  ],
  'src/test/java/CartTest.java': [
    `class CartTest {
  @BeforeEach void reset() {}
  @Test void adds() {}
  public void testUnmarked() {}
  @Nested class Rows { @ParameterizedTest void each(int n) {} }
}`,
    ['CartTest.adds', 'CartTest.Rows.each'],
  ],
  'features/cart.feature': [
    `Feature: Cart
  Note: prose is no title.
  Background:
    Given a cart
  Scenario Outline: Adds
    Then it holds: <n>
    Examples:
      | n |`,
    ['Scenario Outline: Adds'],
  ],
};

describe('the list of tests', () => {
  for (const [path, [text, names]] of Object.entries(SAMPLES))
    it(`holds what a runner collects from ${path}`, async () => {
      assert.deepEqual(
        (await listed({ [path]: text })).map(({ id }) => id),
        names.map((name) => `${path}#${name}`),
      );
    });

  it('keeps to the paths that are given, and points at the name', async () => {
    const text = '@slow\ndef test_a(): ...';
    const tests = await listed({ 'a/test_a.py': text, 'ab/test_a.py': text }, 'a');
    assert.deepEqual(
      tests.map(({ file, line }) => [file, line]),
      [['a/test_a.py', 2]],
    );
  });
});

describe('a tag', () => {
  it('stands on its test, or on the tests inside its group or file', async () => {
    const tag = '@covers("REQ-1.0.0-01-01")';
    const text = `"""${tag}"""
${tag}
def helper(): ...
${tag}
class TestA:
    ${tag}
    def test_a(self): ...
    def test_b(self): ...
def test_c(): ...`;
    const project = open(folderWith({ 'test_a.py': text }));
    const { tags } = await readTags(project, filesNamingRequirements(project));
    assert.deepEqual(
      tags.map(({ tests }) => tests.map(({ names }) => names.at(-1)).join()),
      ['test_a,test_b,test_c', '', 'test_a,test_b', 'test_a'],
    );
  });
});
