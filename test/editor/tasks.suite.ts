import assert from 'node:assert/strict';
import { commands, Position, window, workspace } from 'vscode';
import { ALARM_TASKS } from '../support/demoPaths';
import { eventually } from '../support/eventually';
import {
  childrenOf,
  diagnosticsIn,
  extension,
  fixTitled,
  hoverOver,
  lensTitled,
  marksIn,
  rangeOf,
  replaceText,
  resetDemo,
  runCommand,
  show,
  uriOf,
} from './helpers';

const drawnStates = () =>
  extension.exports.tickMarks.drawnIn(window.activeTextEditor).map(({ state }) => state);

describe('ticked tasks in VS Code', () => {
  beforeEach(() => eventually(() => marksIn(ALARM_TASKS).length > 0));
  afterEach(resetDemo);

  it('marks every tick, and puts only the false one in Problems', async () => {
    await show(ALARM_TASKS);
    await eventually(() => drawnStates().length > 0);
    assert.deepEqual(drawnStates(), [
      ...Array(4).fill('supported'),
      'contradicted',
      'unverifiable',
    ]);
    assert.deepEqual(marksIn(ALARM_TASKS), ['tasks/hollow-test@12']);
  });

  it('judges a tick as it is typed', async () => {
    await replaceText(ALARM_TASKS, '[ ] T007', '[x] T007');
    await eventually(() => drawnStates().at(-1) === 'doubtful');
    assert.match(
      await hoverOver(ALARM_TASKS, 'T007'),
      /Doubtful[^]*mute_door is nowhere in the code[^]*FR-003/,
    );
  });

  it('marks a task whose work is there, once it is unticked', async () => {
    await replaceText(ALARM_TASKS, '[x] T001', '[ ] T001');
    await eventually(() => drawnStates()[0] === 'looks-done');
  });

  it('clears the warning when the test is made real, or the task is unticked', async () => {
    const tests = 'tests/test_pager.py';
    await replaceText(tests, 'assertTrue(True)', 'assertEqual(pages_for(["A1"]), 1)');
    await eventually(() => marksIn(ALARM_TASKS).length === 0);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await eventually(() => marksIn(ALARM_TASKS).length === 1);

    const [{ range }] = diagnosticsIn(ALARM_TASKS);
    await show(ALARM_TASKS);
    const { edit } = await fixTitled(ALARM_TASKS, range, /Untick/);
    await workspace.applyEdit(edit);
    await eventually(() => marksIn(ALARM_TASKS).length === 0);
  });

  it('leads from the lens to the feature, its tasks and their evidence', async () => {
    await runCommand(await lensTitled(ALARM_TASKS, /6 of 7 ticked.*1 contradicted/));
    const tree = extension.exports.trees.tasks;
    await eventually(() => tree.view.selection[0]?.label === '001-door-alarm');
    const [evidence] = await childrenOf(
      tree,
      '001-door-alarm',
      'T005 Write tests for paging in tests/test_pager.py',
    );
    assert.match(evidence.label, /no test in "tests\/test_pager.py" can fail/);
  });

  it("leads from a test's tag to the requirement", async () => {
    const tests = 'tests/test_watch.py';
    await show(tests);
    const { end } = await rangeOf(tests, '001-door-alarm/FR');
    const [target] = await commands.executeCommand(
      'vscode.executeDefinitionProvider',
      uriOf(tests),
      new Position(end.line, end.character),
    );
    assert.match((target.uri ?? target.targetUri).path, /001-door-alarm\/spec\.md$/);
  });
});
