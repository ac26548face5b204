import assert from 'node:assert/strict';
import { check, cli, folderWith } from '../../support/projects';
import {
  DOOR,
  DOOR_TEST,
  lockers,
  states,
  taskReport,
  TASKS,
  ticked,
  verdicts,
} from '../../support/tasks';

/** The work and its ticks, in one commit. */
function worked(files, ...tasks) {
  const sandbox = lockers().write({ ...files, ...ticked(...tasks) });
  sandbox.commit('Work');
  return sandbox;
}

describe('a tick on code', () => {
  const RING = 'Implement `ring()` in src/alarm.py';
  const ring = (body) => ({
    'src/alarm.py': `def ring():\n    ${body}\n\ndef stop():\n    return 1\n`,
  });

  it('is supported by a function with a body, and names its commit', async () => {
    const sandbox = worked(ring('return "loud"'), RING);
    const [task] = (await taskReport(sandbox)).lists[0].tasks;
    assert.equal(task.state, 'supported');
    assert.deepEqual(
      task.evidence.map(({ kind, file, commit }) => [kind, file ?? commit]),
      [
        ['file', 'src/alarm.py'],
        ['symbol', 'src/alarm.py'],
        ['commit', sandbox.git('rev-parse', 'HEAD').trim()],
      ],
    );
  });

  for (const body of [
    'pass',
    '"""Rings."""',
    'raise NotImplementedError',
    'return None',
    'print("TODO: not implemented")',
    'return 0, Error("not implemented")',
    '# TODO: implement\n    return 1',
  ])
    it(`is doubtful when the function is only ${JSON.stringify(body)}`, async () => {
      assert.deepEqual(await verdicts(worked(ring(body), RING)), [
        'doubtful: ring in src/alarm.py does nothing.',
      ]);
    });

  for (const body of [
    'print(todos)',
    'return todos',
    'return state == "TODO"',
    '# TODO: ring louder\n    return 1',
  ])
    it(`is supported when the function is ${JSON.stringify(body)}`, async () => {
      assert.deepEqual(await states(worked(ring(body), RING)), ['supported']);
    });

  it('is not supported by code that came with its list, while it was open', async () => {
    const task = 'Harden `ring()` in src/alarm.py';
    const sandbox = folderWith({ ...ring('return 1'), [TASKS]: `- [ ] T001 ${task}\n` }).init();
    sandbox.commit('Start');
    assert.deepEqual(await states(sandbox.replace(TASKS, '[ ]', '[x]')), ['unverifiable']);
    sandbox.write(ring('return 2')).commit('Work');
    assert.deepEqual(await states(sandbox), ['supported']);
  });

  it('is not supported by a comment, a call or a method of another class', async () => {
    const files = {
      'src/a.ts': '// function ring() {}\nexport const a = 1;\n',
      'src/b.ts': 'export function go() {\n  return chime();\n}\n',
      'src/c.ts': 'class Bell {\n  stop() {\n    return 1;\n  }\n}\nclass Horn {}\n',
      'src/d.ts': "export function hum() {\n  throw new Error('Not implemented');\n}\n",
    };
    const tasks = [
      'Add `ring()` to src/a.ts',
      'Add `chime()` to src/b.ts',
      'Add `Horn.stop()` to src/c.ts',
      'Create src/d.ts',
    ];
    assert.deepEqual(await states(worked(files, ...tasks)), [
      'doubtful',
      'unverifiable',
      'unverifiable',
      'doubtful',
    ]);
  });

  it('is not supported by a file that was there before, or that changed for another reason', async () => {
    const tasks = ['Add retries to src/door.py', 'Make `open_door` retry'];
    assert.deepEqual(await states(worked({}, ...tasks)), ['unverifiable', 'unverifiable']);
    assert.deepEqual(await states(worked({ 'src/door.py': `${DOOR}# retries\n` }, tasks[0])), [
      'unverifiable',
    ]);
    assert.deepEqual(await states(worked({ 'src/door.py': `${DOOR}RETRIES = 3\n` }, tasks[0])), [
      'supported',
    ]);
  });

  it('is not supported by a function that is there, if its file has no sign of the change', async () => {
    const statesAfter = (added, task) => states(worked({ 'src/door.py': DOOR + added }, task));
    const [retry, harden] = ['Add slow retries to `open_door()`', 'Harden `open_door()`'];
    assert.deepEqual(
      await statesAfter('LIMIT = 3\n', 'Add slow retries with backoff to `open_door()`'),
      ['unverifiable'],
    );
    assert.deepEqual(await statesAfter('SLOW_RETRIES = 3\n', retry), ['supported']);
    assert.deepEqual(await statesAfter('\n# Hardened.\n', harden), ['unverifiable']);
  });

  it('is not supported by a file that holds only an empty class', async () => {
    const made = (text) => verdicts(worked({ 'src/bell.py': text }, 'Create src/bell.py'));
    assert.deepEqual(await made('class Bell:\n    pass\n'), [
      'unverifiable: src/bell.py is there, but its Bell does nothing.',
    ]);
    assert.deepEqual(await made('class Bell:\n    pitch: int\n'), [
      'supported: src/bell.py is there.',
    ]);
  });

  it('is not supported by a name that the named file never uses', async () => {
    const files = { ...ring('return "loud"'), 'src/door.py': `${DOOR}RETRIES = 3\n` };
    assert.deepEqual(await verdicts(worked(files, 'Call `ring()` on retries in src/door.py')), [
      "unverifiable: ring is defined in src/alarm.py, but the task's file never names it.",
    ]);
  });

  it('is not supported by a file of the same name in another folder', async () => {
    assert.deepEqual(await verdicts(worked(ring('return "loud"'), 'Create client/alarm.py')), [
      'unverifiable: src/alarm.py may be the file that the task means, but client/alarm.py itself was never committed.',
    ]);
  });

  it('is supported by a constant anywhere, but by a key only in the file that it names', async () => {
    const files = { 'src/a.ts': 'export const maxRings = 3;\nsend({ ringCount: 1 });\n' };
    const tasks = ['Add `maxRings`', 'Add `ringCount`', 'Add `ringCount` in src/a.ts'];
    assert.deepEqual(await states(worked(files, ...tasks)), [
      'supported',
      'unverifiable',
      'supported',
    ]);
  });

  it('may be a stub only if the task asks for one', async () => {
    const tasks = [
      `${RING} for non-empty lockers`,
      'Add an empty function `ring()` to src/alarm.py',
    ];
    assert.deepEqual(await states(worked(ring('pass'), ...tasks)), ['doubtful', 'supported']);
  });

  it('is not supported while one of the names that it lists is missing', async () => {
    const files = { 'src/events.ts': 'export class DoorOpened extends Event {}\n' };
    const tasks = [
      'Add events (DoorOpened, DoorJammed) in src/events.ts',
      'Define `DoorOpened` (an event), and `DoorClosed` classes',
    ];
    assert.deepEqual(await verdicts(worked(files, ...tasks)), [
      'unverifiable: DoorJammed is nowhere in the code.',
      'doubtful: DoorClosed is nowhere in the code.',
    ]);
  });

  it('is no claim about code when it says that tests pass, or ends in a word for test', async () => {
    const tasks = ['Existing `ring()` tests still pass', '`ring()` の統合テスト'];
    assert.deepEqual(await states(worked(ring('return "loud"'), ...tasks)), [
      'unverifiable',
      'unverifiable',
    ]);
  });

  it('is still judged when its aim is that the tests pass', async () => {
    assert.deepEqual(await states(worked(ring('pass'), `${RING} so that the tests pass`)), [
      'doubtful',
    ]);
  });

  it('is changed once its function or its file has gone', async () => {
    const sandbox = worked(ring('return "loud"'), RING).write({ 'src/alarm.py': DOOR });
    assert.deepEqual(await verdicts(sandbox), [
      'changed: ring was in src/alarm.py when the task was ticked, and is now gone.',
    ]);
    sandbox.git('rm', '-f', 'src/alarm.py');
    sandbox.commit('Drop the alarm');
    assert.deepEqual(await states(sandbox), ['changed']);
  });

  it('is supported by a deletion that it asks for, and doubtful without it', async () => {
    const sandbox = lockers().write(ticked('Delete src/door.py', 'Delete tests/test_door.py'));
    sandbox.git('rm', 'src/door.py');
    sandbox.commit('Work');
    assert.deepEqual(await states(sandbox), ['supported', 'doubtful']);
  });

  it('is never contradicted where there is no history to look in', async () => {
    const sandbox = folderWith({ ...ring('return 1'), ...ticked(RING, 'Create src/siren.py') });
    assert.deepEqual(await states(sandbox), ['supported', 'doubtful']);
  });
});

describe('a tick on tests', () => {
  const TASK = 'Unit test for a wrong code in tests/test_door.py';
  const OTHER = '\ndef test_opening():\n    assert open_door(1234)\n';
  const judge = async (text, task = TASK) =>
    (await states(worked({ 'tests/test_door.py': text + OTHER }, task)))[0];

  it('needs a sound test that fits its words', async () => {
    assert.equal(await judge(DOOR_TEST), 'supported');
    assert.equal(
      await judge(DOOR_TEST, 'Unit test for a jammed hinge in tests/test_door.py'),
      'doubtful',
    );
  });

  it('is doubtful when that test is hollow or skipped, whatever else its file holds', async () => {
    assert.equal(await judge(DOOR_TEST.replace('open_door(1) is False', 'True')), 'doubtful');
    assert.equal(await judge(DOOR_TEST.replace('def ', '@pytest.mark.skip\ndef ')), 'doubtful');
  });

  it('is doubtful when that test failed', async () => {
    const sandbox = worked({}, TASK).write({
      'run.xml':
        '<testsuite><testcase classname="tests.test_door" name="test_wrong_code_is_refused"><failure message="no"/></testcase></testsuite>',
    });
    assert.deepEqual(await verdicts(sandbox, '--results', 'run.xml'), [
      'doubtful: The test "test_wrong_code_is_refused" failed in the test report.',
    ]);
  });
});

describe('a task list', () => {
  it('doubts a tick that admits it was skipped, or stands over open work', async () => {
    const sandbox = lockers().write({
      [TASKS]:
        '- [x] T001 Run the drill (skipped)\n- [x] T002 Alarm\n  - [ ] Wire it\n- [x] T003 Horn\n  - [ ]* Tune it\n',
    });
    assert.deepEqual(await states(sandbox), [
      'doubtful',
      'doubtful',
      'open',
      'unverifiable',
      'open',
    ]);
  });

  it('hints at an open task whose work is all there', async () => {
    const sandbox = lockers().write({
      [TASKS]: '- [ ] T001 Create src/gate.py\n- [ ] T002 Create src/horn.py\n',
      'src/gate.py': DOOR,
    });
    const { tasks } = (await taskReport(sandbox)).lists[0];
    assert.deepEqual(
      tasks.map((task) => task.looks_done),
      [true, undefined],
    );
  });

  it('has the same findings in `tasks` and `check`, and a comment suppresses them', async () => {
    const sandbox = worked({}, 'Create src/alarm.py');
    const { checked, findings } = await check(sandbox);
    assert.equal(checked.tasks, 1);
    assert.deepEqual(
      findings.map(({ rule }) => rule),
      ['tasks/missing-file'],
    );
    assert.deepEqual((await taskReport(sandbox)).findings, findings);
    assert.match((await cli(sandbox, 'tasks')).stdout, /^1 task list: 1 contradicted\.$/m);

    sandbox.replace(
      TASKS,
      '- [x]',
      '<!-- specwarden-disable-next-line tasks/missing-file -- it is in the firmware -->\n- [x]',
    );
    assert.deepEqual((await check(sandbox)).findings, []);
    assert.deepEqual((await taskReport(sandbox)).findings, []);
  });
});
