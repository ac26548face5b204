import assert from 'node:assert/strict';
import {
  depot,
  FINE_TESTS,
  FINES,
  LIST,
  remove,
  SPEC,
  verify,
  WAIVE,
  WAIVE_TEST,
} from '../support/changes';
import { cli, folderWith } from '../support/projects';

function hastyChange() {
  return depot({
    [LIST]: '- [x] T001 Add `fine` to depot/fines.py\n- [ ] T002 Create depot/reminders.py\n',
  })
    .replace(LIST, '[ ]', '[x]')
    .replace(FINES, '* 2', '* 3')
    .replace(FINE_TESTS, WAIVE_TEST, '')
    .replace(SPEC, 'cost 2', 'cost 3');
}

describe('specwarden verify', () => {
  it('puts a change on one screen, the most important first', async () => {
    const sandbox = hastyChange();
    const { stdout, exitCode } = await cli(sandbox, 'verify');
    assert.equal(exitCode, 3);
    assert.equal(
      stdout.replace(sandbox.head(), 'BASE'),
      `Not done: 1 contradicted claim, 2 warnings, 1 test file to run.
4 files changed from BASE to the working tree.

What it claims: 1 new claim
  specs/001-fines/tasks.md:2: contradicted: T002 Create depot/reminders.py
      The task is ticked, but "depot/reminders.py" was never committed, and no other code has its name.

What it did to the tests: 1 deleted
  tests/test_fines.py:6: warning: The test "test_staff_pay_nothing" was deleted, but the code that it uses is still there. [verify/deleted-test]

What it did to the specs: 1 requirement reworded or removed
  specs/001-fines/spec.md:5: warning: FR-001 was reworded, but its test "test_rate" in tests/test_fines.py did not change. [verify/reworded-requirement]

What it touches: 1 definition, 0 that no test reaches; 1 spec
  specs/001-fines/spec.md:1: 001-fines is edited by this change

Which tests to run: 1 of 1 test file
  $ python -m pytest tests/test_fines.py
  tests/test_fines.py:6: "test_rate" uses fine
  tests/test_fines.py: uses fine

Not checked
  Whether the tests pass. It needs a run of them, as verify runs nothing.
`,
    );
  });

  it("gives annotations, at their place in the job's workspace", async () => {
    const sandbox = hastyChange();
    process.env.GITHUB_WORKSPACE = `${sandbox.root}/..`;
    const { stdout } = await cli(sandbox, 'verify', '--format', 'github').finally(
      () => delete process.env.GITHUB_WORKSPACE,
    );
    assert.match(stdout, /^::error file=p\w+\/specs\/001-fines\/tasks.md,line=2,/m);
    assert.match(
      stdout,
      /^::warning file=p\w+\/tests\/test_fines.py,.*title=verify\/deleted-test::/m,
    );
  });

  it("keeps users' words as text in markdown and in a terminal", async () => {
    const sandbox = depot().write({
      [LIST]: '- [x] T001 Tell @all \\<img src=x\\> \\[a\\](b) \u001b[2J\n',
    });
    const { stdout: markdown } = await cli(sandbox, 'verify', '--format', 'markdown');
    assert.match(markdown, /^### What it claims$/m);
    assert.doesNotMatch(markdown, /@all|(?<!\\)<img|(?<!\\)\[a/);
    assert.ok(!(await cli(sandbox, 'verify')).stdout.includes('\u001b'));
  });

  it('reads two revisions without touching the working tree, from where they parted', async () => {
    const sandbox = depot();
    sandbox.git('switch', '-qc', 'topic');
    sandbox.replace(FINE_TESTS, WAIVE_TEST, '').commit('Drop a test');
    const inTree = await verify(sandbox, '--base', 'main');
    sandbox.git('switch', '-q', 'main');
    sandbox.replace(FINES, WAIVE, '').commit('Drop its function');
    sandbox.write({ [FINE_TESTS]: 'unsaved work', 'tests/test_new.py': WAIVE_TEST });

    const ofBranch = await verify(sandbox, '--base', 'main', '--head', 'topic');
    assert.deepEqual({ ...ofBranch, head: null }, inTree);
    assert.equal(ofBranch.findings[0].rule, 'verify/deleted-test');
    assert.equal(sandbox.read(FINE_TESTS), 'unsaved work');
  });

  it('says that it checked nothing when nothing has changed', async () => {
    const { stdout, exitCode } = await cli(depot(), 'verify');
    assert.match(
      stdout,
      /^Nothing has changed, so nothing was checked\.\nIf the work is committed already/,
    );
    assert.equal(exitCode, 0);
  });

  it('takes all of a first commit, made or not, as the change', async () => {
    const sandbox = folderWith({ [LIST]: '- [x] T001 Create depot/reminders.py\n' }).init();
    assert.equal((await verify(sandbox)).verdict, 'blocked');
    assert.equal((await verify(sandbox, '--head', sandbox.commit('Start'))).verdict, 'blocked');
  });

  it('lists what it could not check', async () => {
    const sandbox = depot().write({
      'specwarden.json': '{"rules": {"verify/deleted-test": "off"}}',
      'pytest.ini': '[pytest]\naddopts = --ignore=tests\n',
      'spec/fines_spec.rb': '',
    });
    assert.deepEqual(
      (await verify(sandbox)).not_checked.map(({ check }) => check),
      [
        'Whether the tests pass',
        'Whether the new settings in pytest.ini leave tests out',
        'The code and tests in .rb files',
        'The rule verify/deleted-test',
      ],
    );
    for (const format of ['text', 'markdown', 'github']) {
      const { stdout } = await cli(sandbox, 'verify', '--format', format);
      assert.match(stdout, /The rule verify\/deleted-test\. It needs /, format);
    }
  });

  for (const [what, make, args, message] of [
    ['an unknown base', depot, ['--base', 'nope'], /^nope: there is no such revision/],
    [
      'a head that looks like an option',
      depot,
      ['--head=--all'],
      /^--all: there is no such revision/,
    ],
    [
      'a changed test that cannot be read',
      () => depot().write({ [FINE_TESTS]: '#'.repeat(11_000_000) }),
      [],
      /test_fines.py.*larger than the limit/,
    ],
  ])
    it(`refuses ${what}`, async () => {
      const { stderr, exitCode } = await cli(make(), 'verify', ...args);
      assert.match(stderr, message);
      assert.equal(exitCode, 1);
    });

  it('fails outside a git repository', async () => {
    const { stderr, exitCode } = await cli(folderWith(), 'verify');
    assert.match(stderr, /not (?:in )?a git repository/);
    assert.equal(exitCode, 2);
  });

  it('does not take a file whose earlier version is missing for a new one', async () => {
    const sandbox = depot();
    const blob = sandbox.git('rev-parse', `HEAD:${FINE_TESTS}`);
    remove(sandbox, `.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`);
    const { stderr, exitCode } = await cli(sandbox.replace(FINE_TESTS, WAIVE_TEST, ''), 'verify');
    assert.match(stderr, /test_fines.py.*git lacks an earlier version of it/);
    assert.equal(exitCode, 1);
  });

  it('does not take the whole of a shallow clone for a first commit', async () => {
    const origin = depot();
    origin.replace(FINES, '* 2', '* 3').commit('Raise the rate');
    const clone = folderWith();
    clone.git('clone', '-q', '--depth=1', `file://${origin.root}`, '.');
    const { stderr, exitCode } = await cli(clone, 'verify', '--head', 'HEAD');
    assert.match(stderr, /shallow clone/);
    assert.equal(exitCode, 1);
  });
});
