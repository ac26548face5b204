import assert from 'node:assert/strict';
import { report, testCase, touch } from '../../support/junit';
import {
  ADR,
  ADR_FILE,
  audit,
  check,
  cli,
  completedProject,
  folderWith,
  plannedProject,
  REQ,
} from '../../support/projects';

const TEST_FILE = 'tests/test_index.py';
const SOURCE = `@covers("${REQ}")\ndef test_finds():\n    assert find("cat") == [1]\n`;
const GIVEN = ['--results', 'junit.xml'];

const runThat = (outcome) => report(testCase('tests.test_index', 'test_finds', outcome));
const tested = (outcome, project = completedProject()) =>
  project.write({ [TEST_FILE]: SOURCE, 'junit.xml': runThat(outcome) });

async function resultIn(project, flags = GIVEN) {
  const { stdout } = await cli(project, 'tests', '--json', ...flags);
  return JSON.parse(stdout).tests[0].result;
}

async function resultFindings(project, ...flags) {
  const { findings, exitCode } = await check(project, ...flags);
  const own = findings.filter(({ rule }) => /^audit\/(?:failing|no-passing)-test$/.test(rule));
  return [exitCode, ...own.map(({ rule, severity }) => `${rule} ${severity}`)];
}

describe('test results', () => {
  it('fail a check and an audit when a test fails under done work, and say why', async () => {
    const project = tested('failed');
    assert.deepEqual(await resultFindings(project, ...GIVEN), [3, 'audit/failing-test error']);
    const { exitCode, passed, verdict, problems, test_results } = await audit(project, ...GIVEN);
    assert.deepEqual([exitCode, passed, verdict.state], [3, false, 'failed']);
    assert.match(problems[0].message, /test_finds failed\..* 1 is not 2$/);
    assert.deepEqual(
      test_results.tests.map(({ req_id, result }) => [req_id, result]),
      [[REQ, 'failed']],
    );
    const { stdout } = await cli(project, 'adr', 'audit-check', ADR, ...GIVEN);
    assert.match(stdout, /^FAIL .*Audit failed · 1 failing test.*tests: 1 failed\n/);
    const page = await cli(project, 'report', '--out', '-', ...GIVEN);
    assert.match(page.stdout, /test_finds <span class="state bad">failed/);
  });

  for (const [rest, expected] of [
    ['><j:failure/>', 'failed'],
    ['><Failure/>', 'failed'],
    [' status="FAILURE">', 'failed'],
    [' status="timedout">', 'failed'],
    [' status="pending">', 'skipped'],
    [' status="run">', 'passed'],
  ])
    it(`take <testcase${rest} as ${expected}`, async () => {
      const xml = report(
        `<testcase classname="tests.test_index" name="test_finds"${rest}</testcase>`,
      );
      assert.equal(await resultIn(tested('passed').write({ 'junit.xml': xml })), expected);
    });

  it('let a test fail under open work, but not under a tick', async () => {
    const project = tested('failed', plannedProject());
    assert.deepEqual(await resultFindings(project, ...GIVEN), [0]);
    project.replace(ADR_FILE, '[ ]', '[x]');
    assert.deepEqual(await resultFindings(project, ...GIVEN), [3, 'audit/failing-test error']);
  });

  it('say "not run" and change no exit code when there is no report, even if one is configured', async () => {
    const project = tested('failed').write({
      'specwarden.json': '{"paths": {"results": ["out"]}}',
    });
    assert.deepEqual(await resultFindings(project), [0]);
    assert.equal(await resultIn(project, []), undefined);
    const { stdout, exitCode } = await cli(project, 'adr', 'audit-check', ADR);
    assert.match(stdout, /^Tests: not run/m);
    assert.equal(exitCode, 0);
  });

  it('are read from a configured folder that git ignores, past other XML', async () => {
    const project = tested('passed')
      .init()
      .write({
        '.gitignore': 'out/\n',
        'specwarden.json': '{"paths": {"results": ["out"]}}',
        'out/coverage.xml': '<coverage/>',
        'out/TEST-index.xml': runThat('failed'),
      });
    assert.deepEqual([await resultIn(project, []), await resultIn(project)], ['failed', 'passed']);
  });

  it('fail a test that fails in any current report', async () => {
    const project = tested('passed').write({ 'windows.xml': runThat('failed') });
    const both = [...GIVEN, '--results', 'windows.xml'];
    assert.equal(await resultIn(project, both), 'failed');
    touch(project, 1, TEST_FILE);
    touch(project, 2, 'junit.xml');
    assert.equal(await resultIn(project, both), 'passed');
  });

  it('warn of a failure that may belong to the tagged test or to its namesake', async () => {
    const test = "test('finds', () => assert.equal(find(), 1));\n";
    const project = completedProject().write({
      'a.test.js': `// @covers ${REQ}\n${test}`,
      'b.test.js': test,
      'junit.xml': report(testCase('test', 'finds'), testCase('test', 'finds', 'failed')),
    });
    assert.deepEqual(await resultFindings(project, ...GIVEN), [
      0,
      'audit/failing-test warning',
      'audit/no-passing-test info',
    ]);
  });

  it('fail a tagged class by a test that it inherits, but not by what fails in its sibling', async () => {
    const source = SOURCE.replace(/^.*\n/, 'class Finds:\n').replace(/\n(?=.)/g, '\n    ');
    const project = completedProject().write({
      [TEST_FILE]: `${source}@covers("${REQ}")\nclass TestDisk(Finds): pass\nclass TestMemory(Finds): pass\n`,
    });
    const failIn = (name) => {
      const cases = ['TestDisk', 'TestMemory'].map((each) =>
        testCase(`tests.test_index.${each}`, 'test_finds', each === name ? 'failed' : 'passed'),
      );
      return resultFindings(project.write({ 'junit.xml': report(...cases) }), ...GIVEN);
    };
    assert.deepEqual(await failIn('TestDisk'), [3, 'audit/failing-test error']);
    assert.deepEqual(await failIn('TestMemory'), [0]);
  });

  it('count a failure as new with --since, although the test is old', async () => {
    const project = tested('failed').init().write({ '.gitignore': 'junit.xml\n' });
    project.commit('Test the index');
    assert.deepEqual(await resultFindings(project, '--since', 'HEAD', ...GIVEN), [
      3,
      'audit/failing-test error',
    ]);
  });

  describe('go out of date', () => {
    it('when the test file is edited, and then a failure is still a warning', async () => {
      const project = tested('failed');
      touch(project, 1, TEST_FILE);
      assert.equal(await resultIn(project), 'outdated');
      assert.deepEqual(await resultFindings(project, ...GIVEN), [
        0,
        'audit/no-passing-test info',
        'audit/failing-test warning',
      ]);
    });

    /** The report is a day old, and the clone is new. */
    function cloneWith(origin, outcome, ...flags) {
      const clone = folderWith();
      clone.git('clone', '--quiet', ...flags, `file://${origin.root}`, '.');
      if (outcome) touch(clone.write({ 'junit.xml': runThat(outcome) }), -24 * 60, 'junit.xml');
      return clone;
    }
    function repository(files = {}) {
      const origin = folderWith({ [TEST_FILE]: SOURCE, ...files }).init();
      origin.time = Date.now() - 48 * 3600_000;
      origin.commit('Test the index');
      origin.commit('Other work');
      return origin;
    }

    it('in a fresh checkout only by a later commit or an edit', async () => {
      const origin = repository();
      assert.equal(await resultIn(cloneWith(origin, 'passed')), 'passed');
      assert.equal(
        await resultIn(cloneWith(origin, 'passed').replace(TEST_FILE, '1', '2')),
        'outdated',
      );
      origin.wait(1.5).replace(TEST_FILE, '1', '2').commit('Change the test');
      assert.equal(await resultIn(cloneWith(origin, 'passed')), 'outdated');
    });

    it('in a shallow checkout if they passed, while a failure stands', async () => {
      assert.equal(await resultIn(cloneWith(repository(), 'passed', '--depth=1')), 'outdated');
      assert.equal(await resultIn(cloneWith(repository(), 'failed', '--depth=1')), 'failed');
    });

    it('by commits alone when the report is committed', async () => {
      const origin = repository({ 'junit.xml': runThat('passed') });
      touch(origin, 1, TEST_FILE);
      assert.equal(await resultIn(origin), 'passed');
      origin.replace(TEST_FILE, '1', '2').commit('Change the test');
      touch(origin, 2, 'junit.xml');
      assert.equal(await resultIn(origin), 'outdated');
    });
  });

  describe('refuse a report', () => {
    for (const [fault, text, message] of [
      ['that is empty', '', /junit.xml:1: .*it is empty/],
      ['that is cut short', runThat('passed').slice(0, -14), /junit.xml:\d: .*it is cut short/],
      [
        'with crossed tags',
        '<testsuite>\n<testcase></testsuite>\n',
        /junit.xml:2: .*not well-formed/,
      ],
      ['that is JSON', '{"tests": []}', /junit.xml:1: .*not well-formed/],
      ['of coverage', '<coverage/>', /begins with <coverage>/],
      [
        'that declares entities',
        '<!DOCTYPE a [<!ENTITY b "c">]><testsuite>&b;</testsuite>',
        /declares entities/,
      ],
      ['that nests too deep', '<testsuite>'.repeat(101), /deeper than the limit of 100/],
      ['that is too large', Buffer.alloc(50_000_001, ' '), /larger than the limit of 50 MB/],
    ]) {
      it(fault, async () => {
        const project = completedProject().write({ [TEST_FILE]: SOURCE, 'junit.xml': text });
        const listed = await cli(project, 'tests', ...GIVEN);
        assert.match(listed.stderr, message);
        const [checked, audited] = [await check(project, ...GIVEN), await audit(project, ...GIVEN)];
        assert.deepEqual(
          [listed.exitCode, checked.exitCode, audited.exitCode, audited.verdict.state],
          [1, 1, 1, 'unchecked'],
        );
      });
    }

    it('that is not there', async () => {
      const project = completedProject().write({ 'out/notes.txt': '' });
      for (const path of ['junit.xml', 'out'])
        assert.equal((await cli(project, 'check', '--results', path)).exitCode, 1);
      assert.equal((await cli(project, 'report', '--out', '-', '--results', 'out')).exitCode, 1);
    });

    it('but not one in UTF-16, or with colour codes in a message', async () => {
      const coloured = runThat('failed').replace('1 is', '&#27;[31m\u001b[1m1 is');
      const project = completedProject().write({
        [TEST_FILE]: SOURCE,
        'junit.xml': Buffer.from(`\uFEFF${coloured}`, 'utf16le'),
      });
      assert.match((await audit(project, ...GIVEN)).problems[0].message, /says: 1 is not 2$/);
    });
  });
});
