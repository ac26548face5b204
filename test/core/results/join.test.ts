import assert from 'node:assert/strict';
import { report, suite, testCase } from '../../support/junit';
import { cli, folderWith } from '../../support/projects';

/** The result of each test, by its id. The report is written last, and so is current. */
async function resultsOf(files, xml, reportPath = 'junit.xml') {
  const project = folderWith({ ...files, [reportPath]: xml });
  const { stdout, stderr } = await cli(project, 'tests', '--json', '--results', reportPath);
  assert.equal(stderr, '');
  return Object.fromEntries(JSON.parse(stdout).tests.map(({ id, result }) => [id, result]));
}
const statesOf = async (...args) => Object.values(await resultsOf(...args));

const its = (...titles) =>
  titles.map((title) => `it(${title}, () => expect(f()).toBe(1));`).join('\n');
const group = (title, body) => `describe(${title}, function () {\n${body}\n});\n`;
const defs = (indent, ...names) =>
  names.map((name) => `${indent}def ${name}(x):\n${indent}    assert f(x)\n`).join('');
const jest = (name, outcome = 'passed') => testCase(name, name, outcome);
const node = (name, outcome = 'passed') => testCase('test', name, outcome);

describe('joining a report of', () => {
  describe('pytest', () => {
    it('gathers the rows of a test, and lets one failed row fail it', async () => {
      const source = `${defs('', 'test_a', 'test_b', 'test_c', 'test_d')}class TestShelf:\n${defs('    ', 'test_a')}`;
      const module = 'tests.unit.test_shelf';
      const xml = report(
        testCase(module, 'test_a[x.y]'),
        testCase(module, 'test_a[2]', 'skipped'),
        testCase(module, 'test_b[1]'),
        testCase(module, 'test_b[2]', 'failed'),
        testCase(module, 'test_c', 'skipped'),
        testCase(`${module}.TestShelf`, 'test_a', 'failed'),
      );
      assert.deepEqual(await statesOf({ 'tests/unit/test_shelf.py': source }, xml), [
        'passed',
        'failed',
        'skipped',
        'absent',
        'failed',
      ]);
    });

    it('gives an inherited test the results of the classes that do not override it', async () => {
      const files = {
        'tests/shared.py': `class StoreMixin:\n${defs('    ', 'test_get', 'test_put')}`,
        'tests/test_disk.py': `class TestDisk(shared.StoreMixin):\n${defs('    ', 'test_put')}`,
      };
      const owner = 'tests.test_disk.TestDisk';
      const xml = report(testCase(owner, 'test_get', 'failed'), testCase(owner, 'test_put'));
      assert.deepEqual(await statesOf(files, xml), ['failed', 'absent', 'passed']);
    });

    it('fails every test of a module that cannot be imported', async () => {
      const files = {
        'tests/test_a.py': defs('', 'test_x'),
        'tests/test_b.py': defs('', 'test_x'),
      };
      const xml = report('<testcase classname="" name="tests.test_a"><error/></testcase>');
      assert.deepEqual(await statesOf(files, xml), ['failed', 'absent']);
    });

    it('finds the package that the runner started in by the place of its report, or passes none', async () => {
      const files = {
        'a/tests/test_m.py': defs('', 'test_x'),
        'b/tests/test_m.py': defs('', 'test_x'),
      };
      const xml = report(testCase('tests.test_m', 'test_x'));
      assert.deepEqual(await statesOf(files, xml, 'b/out/junit.xml'), ['absent', 'passed']);
      assert.deepEqual(await statesOf(files, xml), ['absent', 'absent']);
    });

    it('takes a longer path for a file only if no other path ends as it does', async () => {
      const files = { 'tests/test_m.py': defs('', 'test_x') };
      const cases = ['a', 'b'].map((name) => testCase(`${name}.tests.test_m`, 'test_x'));
      assert.deepEqual(await statesOf(files, report(cases[0])), ['passed']);
      assert.deepEqual(await statesOf(files, report(...cases)), ['absent']);
    });
  });

  describe('vitest', () => {
    const PATH = 'test/shelf.test.ts';
    const run = (source, ...cases) =>
      statesOf(
        { [PATH]: source },
        report(suite(PATH, ...cases.map(([name, outcome]) => testCase(PATH, name, outcome)))),
      );

    it('reads titles that are escaped, joined, templates or tables', async () => {
      const source = group(
        'Shelf.name',
        `${its("'it\\'s  \\u00e9'", "'holds ' + n + ' books'", '`${a} fits ${f({ b })}`')}
         it.each([[1]])('row %i of $size', (n) => expect(n).toBe(1));`,
      );
      assert.deepEqual(
        await run(
          source,
          ["Shelf > it's é"],
          ['Shelf > holds 3 books', 'failed'],
          ['Shelf >  fits x', 'skipped'],
          ['Shelf > row 1 of 9'],
        ),
        ['passed', 'failed', 'skipped', 'passed'],
      );
    });

    it('prefers the title that is known best, and tells unknown ones apart only by a test between them', async () => {
      assert.deepEqual(
        await run(its('name', "'plain'", 'other'), ['a'], ['plain'], ['b', 'failed']),
        ['passed', 'passed', 'failed'],
      );
      assert.deepEqual(await run(its('name', 'other'), ['a'], ['a']), ['absent', 'absent']);
    });

    it('tells groups with unknown titles apart by their other tests', async () => {
      const source =
        group('kind', its("'same'", "'is big'")) + group('kind', its("'same'", "'is small'"));
      assert.deepEqual(
        await run(
          source,
          ['ant > same', 'failed'],
          ['ant > is small'],
          ['ox > same'],
          ['ox > is big'],
        ),
        ['passed', 'passed', 'failed', 'passed'],
      );
    });

    it('finds the tests that a helper declares under the group that calls it', async () => {
      const source = `function behaves() {\n${its("'empties'")}\n}\n${its("'fills'")}`;
      assert.deepEqual(await run(source, ['Shelf > empties'], ['Shelf > fills']), [
        'passed',
        'absent',
      ]);
    });

    it('finds those of a helper in a file that it imports, before a title of its own that is unknown', async () => {
      const shared = `export function behaves() {\n${its("'empties'")}\n}\n`;
      const files = {
        'test/other.ts': shared,
        'test/shared.ts': shared,
        [PATH]: `import { behaves } from './shared.js';\n${its('name')}`,
      };
      const xml = report(testCase(PATH, 'Shelf > empties', 'failed'), testCase(PATH, 'a row'));
      assert.deepEqual(await statesOf(files, xml), ['absent', 'failed', 'passed']);
    });

    it('fails the tests of a file that does not load, and of a group whose hook fails', async () => {
      const source = group("'Shelf'", its("'a'")) + its("'b'");
      assert.deepEqual(await run(source, [PATH, 'failed']), ['failed', 'failed']);
      assert.deepEqual(await run(source, ['Shelf', 'failed'], ['Shelf > a', 'skipped'], ['b']), [
        'failed',
        'passed',
      ]);
    });

    it('passes two tests of one title only if both have a case, and both passed', async () => {
      const source = its("'same'", "'same'");
      assert.deepEqual(await run(source, ['same'], ['same']), ['passed', 'passed']);
      assert.deepEqual(await run(source, ['same']), ['absent', 'absent']);
      assert.deepEqual(await run(source, ['same'], ['same', 'failed']), ['absent', 'absent']);
    });
  });

  describe('jest', () => {
    it('takes no todo for a pass, and no title for the end of another', async () => {
      const source = `${group("'Shelf'", `it.todo('sorts');\n${its("'reads a.js'")}`)}${its("'top'", "'works'")}`;
      const xml = report(
        suite(
          'Shelf',
          ...['Shelf sorts', 'Shelf reads a.js', ' top', ' never works'].map((name) => jest(name)),
        ),
      );
      assert.deepEqual(await statesOf({ 'a.test.js': source }, xml), [
        'skipped',
        'passed',
        'passed',
        'absent',
      ]);
    });

    it('tells files apart by the other titles in their suites, unless a tool has merged the suites', async () => {
      const files = { 'a.test.js': its("'works'", "'only here'"), 'b.test.js': its("'works'") };
      const [ofA, ofB] = [[jest(' works'), jest(' only here')], [jest(' works', 'failed')]];
      assert.deepEqual(await statesOf(files, report(suite('', ...ofB), suite('', ...ofA))), [
        'passed',
        'passed',
        'failed',
      ]);
      assert.deepEqual(await statesOf(files, report(suite('', ...ofA, ...ofB))), [
        'absent',
        'passed',
        'absent',
      ]);
    });

    it('passes neither of two files that nothing tells apart', async () => {
      const files = { 'a.test.js': its("'works'"), 'b.test.js': its("'works'") };
      const [passed, failed] = ['passed', 'failed'].map((outcome) =>
        suite('', jest(' works', outcome)),
      );
      assert.deepEqual(await statesOf(files, report(passed)), ['absent', 'absent']);
      assert.deepEqual(await statesOf(files, report(passed, failed)), ['absent', 'absent']);
    });

    it('gives a stray case to no test whose title is unknown', async () => {
      const xml = report(suite('', jest(' of a deleted file')));
      assert.deepEqual(await statesOf({ 'a.test.js': its('name') }, xml), ['absent']);
    });
  });

  describe('node:test', () => {
    const parent =
      "test('outer', async (t) => {\nawait t.test('inner', () => assert.ok(f()));\n});\n";

    it('goes by nested suites, and by the neighbours of a test at the top', async () => {
      const files = {
        'test/a.test.js': group("'Shelf'", its('\'says "hi"\'')) + its("'works'", "'last of a'"),
        'test/b.test.js': its("'first of b'", "'works'"),
      };
      const xml = report(
        suite('Shelf', node('says &quot;hi&quot;')),
        node('works', 'failed'),
        node('last of a'),
        node('first of b'),
        node('works'),
      );
      assert.deepEqual(await statesOf(files, xml), [
        'passed',
        'failed',
        'passed',
        'passed',
        'passed',
      ]);
    });

    it('gives a shared title to the file whose path lies between those of its neighbours', async () => {
      const files = {
        'a.test.js': its("'of a'"),
        'b.test.js': its("'works'"),
        'c.test.js': its("'of c'"),
        'd.test.js': its("'works'"),
      };
      const cases = ['of a', 'works', 'of c'].map((name) => node(name));
      assert.deepEqual(await statesOf(files, report(...cases)), [
        'passed',
        'passed',
        'passed',
        'absent',
      ]);
      assert.deepEqual(await statesOf(files, report(...cases.toReversed())), [
        'passed',
        'absent',
        'passed',
        'absent',
      ]);
    });

    it('passes a test by its subtests, unless the total holds a failure that no case shows', async () => {
      const run = (total) =>
        statesOf(
          { 'a.test.js': parent },
          report(suite('outer', node('inner')), `<!-- fail ${total} -->`),
        );
      assert.deepEqual(await run(0), ['passed', 'passed']);
      assert.deepEqual(await run(1), ['absent', 'passed']);
    });

    it('fails the tests of a file that does not load, wherever it was run', async () => {
      const xml = report(node('/build/shop/test/a.test.js', 'failed'));
      assert.deepEqual(await statesOf({ 'test/a.test.js': its("'a'") }, xml), ['failed']);
    });
  });

  it('Go goes by the import path, with subtests and build failures', async () => {
    const source =
      'package p\nfunc TestDue(t *testing.T) {\n t.Run("is late", func(t *testing.T) { t.Fail() })\n}\n';
    const files = {
      'api/go.mod': 'module example.com/shop\n',
      'api/a/a_test.go': source,
      'api/b/b_test.go': source,
      'api/c_test.go': source,
    };
    const xml = report(
      testCase('example.com/shop/a', 'TestDue'),
      testCase('example.com/shop/a', 'TestDue/is_late', 'skipped'),
      testCase('example.com/shop/b', '[build failed]', 'failed'),
      testCase('example.com/shop/gone', 'TestDue'),
    );
    assert.deepEqual(await statesOf(files, xml), [
      'passed',
      'skipped',
      'failed',
      'failed',
      'absent',
      'absent',
    ]);
  });

  it('nextest goes by crate, binary and module', async () => {
    const test = '#[test]\nfn due() { assert!(f()); }\n';
    const inline = `#[cfg(test)]\nmod tests {\n${test}}\n`;
    const files = {
      'core/Cargo.toml': '[package]\nname = "shop-core"\n',
      'core/src/lib.rs': inline,
      'core/src/loans/mod.rs': inline,
      'core/tests/api.rs': test,
      'web/Cargo.toml': '[package]\nname = "shop-web"\n',
      'web/tests/api.rs': test,
    };
    const xml = report(
      testCase('shop-core', 'loans::tests::due::case_1'),
      testCase('shop-web::api', 'due', 'failed'),
    );
    assert.deepEqual(await statesOf(files, xml), ['absent', 'passed', 'absent', 'failed']);
  });

  it('surefire goes by class, with nested classes and rows', async () => {
    const method = (name) => `@Test void ${name}() { assertTrue(f()); }`;
    const source = `class LoanTest {\n${method('due')}\n${method('rows')}\n@Nested class Late {\n${method('due')}\n}\n}\n`;
    const xml = suite(
      'shop.LoanTest$Late',
      testCase('shop.LoanTest', 'due'),
      testCase('shop.LoanTest', 'rows(int)[1]', 'skipped'),
      testCase('shop.LoanTest$Late', 'due', 'failed'),
    );
    assert.deepEqual(await statesOf({ 'src/test/java/shop/LoanTest.java': source }, xml), [
      'passed',
      'skipped',
      'failed',
    ]);
  });

  it('behave goes by feature and scenario', async () => {
    const source =
      'Feature: Loans\n  Scenario: Due\n    Then ok\n  Scenario Outline: Late\n    Then ok\n';
    const xml = suite(
      '',
      testCase('loans.Loans', 'Due'),
      testCase('loans.Loans', 'Late -- @1.1 days', 'failed'),
    );
    assert.deepEqual(await statesOf({ 'features/loans.feature': source }, xml), [
      'passed',
      'failed',
    ]);
  });
});
