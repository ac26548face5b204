import assert from 'node:assert/strict';
import { taskReportSchema } from '../../src/core/service/taskReport';
import { cli, folderWith } from './projects';

export const TASKS = 'specs/001-lockers/tasks.md';
export const DOOR = 'def open_door(code):\n    return code == 1234\n';
export const DOOR_TEST =
  'from src.door import open_door\n\ndef test_wrong_code_is_refused():\n    assert open_door(1) is False\n';

/** A repository whose first commit has the door and its test, and no task list yet. */
export function lockers(files = {}) {
  const sandbox = folderWith({ 'src/door.py': DOOR, 'tests/test_door.py': DOOR_TEST, ...files });
  sandbox.init().commit('Start');
  return sandbox;
}

export function ticked(...tasks) {
  return { [TASKS]: tasks.map((task, index) => `- [x] T00${index + 1} ${task}\n`).join('') };
}

export async function taskReport(sandbox, ...args) {
  const { stdout, stderr } = await cli(sandbox, 'tasks', '--json', ...args);
  assert.equal(stderr, '');
  return taskReportSchema.parse(JSON.parse(stdout));
}

/** Each task as `state: what decided it`. */
export async function verdicts(sandbox, ...args) {
  const { lists } = await taskReport(sandbox, ...args);
  return lists[0].tasks.map(({ state, evidence }) => `${state}: ${evidence[0]?.message ?? ''}`);
}

export async function states(sandbox, ...args) {
  return (await verdicts(sandbox, ...args)).map((verdict) => verdict.split(':')[0]);
}
