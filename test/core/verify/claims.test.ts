import assert from 'node:assert/strict';
import { receipt } from '../../../scripts/sandbox/records';
import { depot, FINES, LIST, remove, verify, WAIVE } from '../../support/changes';
import {
  ADR_FILE,
  BRIEF_FILE,
  check,
  cli,
  OBPI,
  plannedProject,
  REQ,
} from '../../support/projects';

const REMINDERS = 'depot/reminders.py';
const tick = (sandbox) => sandbox.replace(LIST, '[ ]', '[x]');

async function claimsOf(sandbox, ...args) {
  const { claims, exitCode } = await verify(sandbox, ...args);
  return [...claims.map(({ kind, state }) => `${state} ${kind}`), exitCode];
}

describe('what a change claims', () => {
  it('supports a tick whose file it has', async () => {
    assert.deepEqual(await claimsOf(tick(depot()).write({ [REMINDERS]: WAIVE })), [
      'supported tick',
      0,
    ]);
  });

  it('holds a tick to its own change, although the file came later', async () => {
    const sandbox = depot({ 'other/reminders.py': WAIVE });
    const early = tick(sandbox).commit('Tick');
    sandbox.write({ [REMINDERS]: WAIVE }).commit('Write it');
    assert.deepEqual(await claimsOf(sandbox, '--head', early), ['contradicted tick', 3]);
    assert.deepEqual(await claimsOf(sandbox, '--base', 'HEAD~2'), ['supported tick', 0]);
  });

  it('only doubts a tick whose work may be in another new file', async () => {
    const { claims } = await verify(tick(depot()).write({ 'depot/reminder_mail.py': WAIVE }));
    assert.equal(claims[0].state, 'doubtful');
    assert.match(claims[0].evidence[0].message, /another file, such as depot\/reminder_mail.py/);
  });

  it('only doubts a tick beside a new file that no task names', async () => {
    const sandbox = tick(depot({ 'other/reminders.py': WAIVE })).write({
      'depot/nudges.py': WAIVE,
    });
    assert.deepEqual(await claimsOf(sandbox), ['doubtful tick', 0]);
  });

  it('only doubts a tick that has the folder of an edited file wrong', async () => {
    const sandbox = depot().replace(FINES, '* 2', '* 3');
    sandbox.write({ [LIST]: '- [x] T001 Modify depot/money/fines.py to charge more\n' });
    assert.deepEqual(await claimsOf(sandbox), ['doubtful tick', 0]);
  });

  it("takes no other task's file for a missing one", async () => {
    const sandbox = depot().write({
      [LIST]:
        '- [x] T001 Create depot/reminder_mail.py\n- [x] T002 Create depot/reminder_text.py\n',
      'depot/reminder_mail.py': WAIVE,
    });
    assert.deepEqual(await claimsOf(sandbox), ['contradicted tick', 'supported tick', 3]);
  });

  it('does not support an empty file', async () => {
    assert.deepEqual(await claimsOf(tick(depot()).write({ [REMINDERS]: '' })), [
      'doubtful tick',
      0,
    ]);
  });

  it('leaves out ticks that are old, renumbered or moved', async () => {
    const sandbox = depot({ [LIST]: '- [x] T001 Create depot/reminders.py\n' });
    remove(sandbox, LIST).write({
      'specs/002-late/tasks.md': '- [x] T007 Create depot/reminders.py\n',
    });
    assert.deepEqual(await claimsOf(sandbox), [0]);
  });

  it('is not excused by a baseline, but by a comment that gives a reason', async () => {
    const sandbox = tick(depot());
    await cli(sandbox, 'check', '--write-baseline');
    const { findings, exitCode } = await verify(sandbox);
    assert.equal(exitCode, 3);
    sandbox.replace(
      LIST,
      '.py',
      `.py <!-- specwarden-disable-line ${findings[0].rule} -- generated -->`,
    );
    const suppressed = await verify(sandbox);
    assert.deepEqual(
      [suppressed.exitCode, suppressed.verdict, suppressed.suppressed],
      [0, 'look', 1],
    );
  });

  it('has suppressions that check does not call unused', async () => {
    const sandbox = depot().replace(
      LIST,
      '.py',
      '.py <!-- specwarden-disable-line verify/absent-file -- generated -->',
    );
    const { findings } = await check(sandbox);
    assert.deepEqual(
      findings.filter(({ rule }) => rule.startsWith('suppression/')),
      [],
    );
  });

  it('doubts a story that is called done with open tasks', async () => {
    const story = '_bmad-output/implementation-artifacts/1-1-fines.md';
    const sandbox = depot({
      [story]: '# Story 1.1\n\nStatus: review\n\n## Tasks / Subtasks\n\n- [ ] Task 1: Remind\n',
    });
    assert.deepEqual(await claimsOf(sandbox.replace(story, 'review', 'done')), [
      'doubtful status',
      0,
    ]);
  });

  it('contradicts an archive whose requirement reached no living spec', async () => {
    const requirement = '### Requirement: Remind\n\nIt SHALL remind.\n';
    const sandbox = depot().write({
      'openspec/changes/archive/2026-03-02-remind/specs/fines/spec.md': `## ADDED Requirements\n\n${requirement}`,
    });
    assert.deepEqual(await claimsOf(sandbox), ['contradicted status', 3]);
    sandbox.write({ 'openspec/specs/fines/spec.md': `## Requirements\n\n${requirement}` });
    assert.deepEqual(await claimsOf(sandbox), ['unverifiable status', 0]);
  });

  describe('of an ADR', () => {
    const testsOf = (...ids) =>
      ids
        .map((id, n) => `@covers("${id}")\ndef test_${n}():\n    assert find("${n}") == [${n}]\n`)
        .join('\n');
    function started(tests = '') {
      const sandbox = plannedProject().write({ 'tests/test_index.py': tests }).init();
      sandbox.commit('Plan');
      for (let day = 0; day < 5; day++) sandbox.wait(3).commit('Work');
      return sandbox;
    }
    const complete = (sandbox) =>
      sandbox.replace(ADR_FILE, '[ ]', '[x]').record(receipt(OBPI, sandbox.head()));

    it('contradicts a tick with no receipt', async () => {
      assert.deepEqual(await claimsOf(started().replace(ADR_FILE, '[ ]', '[x]')), [
        'contradicted tick',
        3,
      ]);
    });

    it('doubts a receipt with an uncovered requirement', async () => {
      assert.deepEqual(await claimsOf(complete(started(testsOf(REQ)))), [
        'doubtful tick',
        'doubtful receipt',
        0,
      ]);
    });

    it('supports a receipt whose requirements have tests, and only while it is new', async () => {
      const sandbox = complete(started(testsOf(REQ, 'REQ-0.1.0-01-02')));
      assert.deepEqual(await claimsOf(sandbox), ['supported tick', 'supported receipt', 0]);
      sandbox.commit('Complete');
      sandbox.replace(ADR_FILE, 'Search', 'Searching').record({ event: 'note', id: OBPI });
      assert.deepEqual(await claimsOf(sandbox), [0]);
    });

    it('judges a REQ that is added to a completed brief, but not one that is renumbered', async () => {
      const [second, third] = ['REQ-0.1.0-01-02', 'REQ-0.1.0-01-03'];
      const sandbox = complete(started(testsOf(REQ, second)));
      sandbox.commit('Complete');
      assert.deepEqual(await claimsOf(sandbox.replace(BRIEF_FILE, second, 'REQ-0.1.0-01-04')), [0]);
      sandbox.replace(BRIEF_FILE, 'case.', `case.\n- [x] ${third}: It is quick.`);
      assert.deepEqual(await claimsOf(sandbox), ['doubtful tick', 0]);
      sandbox.write({ 'tests/test_index.py': testsOf(REQ, second, third) });
      assert.deepEqual(await claimsOf(sandbox), ['supported tick', 0]);
    });

    it('warns when a REQ that has a test is excused from needing one', async () => {
      const sandbox = complete(started(testsOf(REQ)));
      sandbox.commit('Complete');
      sandbox
        .replace(BRIEF_FILE, 'It finds', '[doc] It finds')
        .replace(BRIEF_FILE, 'It ignores', '[doc] It ignores');
      assert.deepEqual(
        (await verify(sandbox)).findings.map(({ severity, message }) => `${severity}: ${message}`),
        [
          `warning: ${REQ} was marked as needing no test, but its test "test_0" in tests/test_index.py did not change.`,
          'info: Requirement REQ-0.1.0-01-02 was marked as needing no test. No test cites it.',
        ],
      );
    });
  });
});
