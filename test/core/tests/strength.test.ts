import assert from 'node:assert/strict';
import fc from 'fast-check';
import { listTests } from '../../../src/core/tests/projectTests';
import { strengthOf } from '../../../src/core/tests/strength/judge';
import { readTestFile } from '../../../src/core/tests/testFile';
import { SourceFile } from '../../../src/core/text/sourceFile';
import { folderWith, open } from '../../support/projects';
import { BODIES } from './bodies';

const inWords = ({ strength, why = '' }) => `${strength} ${why}`.trim();

/** The verdict on each test of a file that is not the project's own. */
async function verdictsIn(project, path, text) {
  const file = new SourceFile(path, text);
  const { tests } = await readTestFile(file, project.host);
  const found = tests.filter(({ kind }) => kind === 'test');
  return Promise.all(found.map(async (test) => inWords(await strengthOf(project, file, test))));
}

/** Each test's name starts with the strength that it must be given. */
async function assertNamedRight(files, expectedCount) {
  const project = open(folderWith(files));
  const { tests } = await listTests(project);
  assert.equal(tests.length, expectedCount);
  for (const { file, test } of tests) {
    const verdict = await strengthOf(project, file, test);
    const named = /sound|weak|hollow|skipped/i.exec(test.names.at(-1) ?? '')?.[0].toLowerCase();
    assert.equal(
      verdict.strength.replace('cannot-fail', 'hollow'),
      named,
      `${test.id}: ${verdict.why}`,
    );
  }
}

describe('the strength of a test', () => {
  for (const [path, { frame, verdicts }] of Object.entries(BODIES)) {
    it(`is judged from its body in ${path}, however it was saved`, async () => {
      const project = open(folderWith());
      const wrong: string[] = [];
      for (const [words, bodies] of Object.entries(verdicts))
        for (const body of bodies) {
          const saved = `\uFEFF${frame(body).replaceAll('\n', '\r\n')}`;
          const [verdict] = await verdictsIn(project, path, saved);
          if (!verdict?.includes(words)) wrong.push(`${body} => ${verdict}, not "${words}"`);
        }
      assert.deepEqual(wrong, []);
    });

    it(`is given at every stage of typing ${path}`, async () => {
      const project = open(folderWith());
      const text = frame(verdicts.sound.join('\n'));
      await fc.assert(
        fc.asyncProperty(fc.nat(text.length), async (length) => {
          for (const verdict of await verdictsIn(project, path, text.slice(0, length)))
            assert.match(verdict, /^(?:sound$|(?:weak|cannot-fail|skipped) it)/);
        }),
        { numRuns: 30 },
      );
    });
  }

  it('is "skipped" wherever Python skips it', () =>
    assertNamedRight(
      {
        'test_a.py': `
@pytest.mark.skip(reason="later")
def test_skipped_marked(): assert f()
@pytest.mark.skipif(True, reason="later")
def test_skipped_always(): assert f()
@pytest.mark.skipif(sys.platform == "win32", reason="no links")
def test_sound_on_linux(): assert f()
@pytest.mark.xfail
def test_skipped_xfail(): assert f()
@pytest.mark.xfail(IS_WINDOWS, reason="no links")
def test_sound_xfail(): assert f()
@pytest.mark.parametrize("n", [])
def test_skipped_no_rows(n): assert f(n)
@unittest.skip("later")
class TestOff:
    def test_skipped_by_class(self): assert f()
class TestSetUp(TestCase):
    def setUp(self): self.skipTest("later")
    def test_skipped_by_hook(self): assert f()
class TestOld:
    def test_skipped_replaced(self): assert f()
class TestOld:
    def test_sound_later(self): assert f()
if False:
    def test_skipped_undeclared(): assert f()`,
        'test_b.py': 'pytestmark = pytest.mark.skip\ndef test_skipped(): assert f()',
        'test_c.py': 'def test_skipped(): assert f()\ndef broken(:\n',
        'test_d.py':
          'if OLD:\n    pytest.skip(allow_module_level=True)\ndef test_sound(): assert f(t"{a}")',
      },
      14,
    ));

  it('is "skipped" wherever the other runners skip it', () =>
    assertNamedRight(
      {
        'a.test.js': `
it.todo('skipped todo');
it('skipped pending');
// Awaited.
await test.skip('skipped awaited', () => { expect(f()).toBe(1) });
xit('skipped x', () => { expect(f()).toBe(1) });
it.skip.each([1])('skipped rows', () => { expect(f()).toBe(1) });
test('skipped option', { timeout: 1, skip: 'later' }, () => { expect(f()).toBe(1) });
test('sound option', { skip: isWindows }, () => { expect(f()).toBe(1) });
it.skipIf(isWindows)('sound on linux', () => { expect(f()).toBe(1) });
it('sound, though it says it.skip', () => { expect(f()).toBe(1) });
it.fails('skipped failing', () => { expect(f()).toBe(1) });
describe.skip('off', () => { it('skipped by group', () => { expect(f()).toBe(1) }) });
describe('hook', () => {
  before(function () { this.skip() });
  it('skipped by hook', () => { expect(f()).toBe(1) });
});`,
        'b.test.js': `it.only('sound', () => expect(f()).toBe(1)); it('skipped', () => expect(f()).toBe(1));`,
        'c.test.js': `it('skipped', () => { expect(f()).toBe(1) });\nconst broken = (1;`,
        'a_test.go': '//go:build ignore\npackage a\nfunc TestSkipped(t *testing.T) { F(t) }',
        'tests/a.rs': `#[test] #[ignore = "slow"] fn skipped() { assert!(f()); }
#[test] #[cfg_attr(windows, ignore)] fn sound() { assert!(f()); }
#[test] #[should_panic] fn sound_panic() { f(); }
#[test] #[should_panic] fn hollow_panic() { panic!("no"); }
#[test] fn hollow_result() -> Result<(), Error> { Ok(()) }`,
        'src/test/ATest.java': `class ATest {
  @Test @Disabled("later") void skipped() { assertTrue(f()); }
  @Test @DisabledOnOs(WINDOWS) void soundOnLinux() { assertTrue(f()); }
  @Test(expected = Oops.class) public void soundThrows() { f(); }
}`,
        'features/de.feature': `# language: de
Funktion: A
  Szenario: sound
    Dann gibt es:
      | a |`,
        'features/a.feature': `Feature: A
  @skip
  Scenario: skipped
    Then it works
  Scenario: hollow
  Scenario: weak
    When it runs
  Scenario: sound
    Then it works
  Scenario: sound, with a no-break space
    When it runs
    Then\u00a0it works`,
      },
      30,
    ));

  it('follows helpers, base classes and fixtures in Python, across files', () =>
    assertNamedRight(
      {
        'shop/cart.py': 'def check(n): assert n',
        'tests/__init__.py': '',
        'tests/conftest.py': `
@pytest.fixture
def watched():
    yield log
    assert log.errors == []
@pytest.fixture
def plain(): return connect()`,
        'tests/deep.py': 'def same(a, b): assert a == b',
        'tests/helpers.py': `
from .deep import same
def is_three(n): same(n, 3)
def assert_nothing(n): pass
def vouch(n): assert True
def again(): again()
class Base(TestCase):
    def agrees(self, n): self.assertEqual(n, 3)
class Strict(Base):
    def tearDown(self): self.assertEqual(self.errors, [])`,
        'tests/test_a.py': `
from shop.cart import check
from tests import helpers
from tests.helpers import Base, Strict, again, assert_nothing, is_three as ok, vouch
def test_sound_aliased(): ok(total())
def test_sound_by_module(): helpers.is_three(total())
def test_sound_fixture(watched): run()
def test_hollow_fixture(plain): pass
def test_weak_production(): check(total())
def test_weak_empty_helper(): assert_nothing(total())
def test_hollow_empty_helper(): assert_nothing(1)
def test_hollow_helper(): vouch(total())
def test_hollow_recursion(): again()
class TestA(Base):
    def test_sound_inherited(self): self.agrees(total())
class TestB(Strict):
    def test_sound_tear_down(self): run()
    def test_hollow_tear_down(self): pass`,
      },
      12,
    ));

  it('follows helpers and hooks in the other languages, across files', () =>
    assertNamedRight(
      {
        'test/helpers/index.ts': "export * from './checks.js';",
        'test/helpers/checks.ts': `export const isThree = (n) => { expect(n).toBe(3) };
export function expectNothing() {}`,
        'test/a.test.ts': `import { isThree, expectNothing } from './helpers';
it('sound', () => isThree(total()));
it('hollow', () => expectNothing());
it('sound by name', someMacro, 1);
describe('watched', () => {
  afterEach(() => { expect(errors).toEqual([]) });
  it('sound by hook', () => { run() });
});
it('weak outside the hook', () => { run() });`,
        'a/help_test.go':
          'package a\nfunc three(t *testing.T, n int) { if n != 3 { t.Fatal(n) } }\nfunc none(t *testing.T) {}',
        'a/a_test.go':
          'package a\nfunc TestSound(t *testing.T) { three(t, F()) }\nfunc TestHollow(t *testing.T) { none(t) }',
        'tests/env/mod.rs':
          'impl Env { pub fn prints(&self, s: &str) { assert_eq!(self.run(), s); } }',
        'tests/a.rs': 'mod env;\n#[test] fn sound() { let e = env::Env::new(); e.prints("a"); }',
        'src/lib.rs': `fn load() { read().unwrap(); }
#[cfg(test)] mod tests {
  fn three(n: u8) { assert_eq!(n, 3); }
  #[test] fn sound() { three(f()); }
  #[test] fn weak() { load(); }
}`,
        'src/test/a/Base.java': 'class Base { void three(int n) { assertEquals(3, n); } }',
        'src/test/a/ATest.java': 'class ATest extends Base { @Test void sound() { three(f()); } }',
      },
      11,
    ));
});
