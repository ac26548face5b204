import { folderWith } from '../../support/projects';
import { DOOR, DOOR_TEST, lockers, TASKS, ticked } from '../../support/tasks';
import { withDefaults, write } from '../harness';

const HOLLOW = 'def test_it_runs():\n    assert True\n';
const STORY = '_bmad-output/implementation-artifacts/1-1-doors.md';
const DELTA = 'openspec/changes/archive/2026-01-05-alarm/specs/doors/spec.md';
const LIVING = 'openspec/specs/doors/spec.md';
const requirement = (title) => `### Requirement: ${title}\n\nIt SHALL ring.\n`;
const commit = (sandbox) => sandbox.commit('Work');

function withoutTests() {
  const sandbox = folderWith({ 'src/door.py': DOOR }).init();
  sandbox.commit('Start');
  return sandbox;
}

export const TASK_CASES = withDefaults(
  { project: () => lockers(), file: TASKS },
  {
    'tasks/missing-file': [
      {
        marks: 'src/alarm.py',
        fails: [write(ticked('Create src/alarm.py'))],
        passes: [
          write(ticked('Create src/alarm.py', 'Create src/siren.py if needed', 'Create a/b.yaml')),
          write({ 'src/alarm_bell.py': DOOR }),
        ],
      },
    ],
    'tasks/history-unavailable': [
      {
        project: () => folderWith({ 'src/door.py': DOOR, ...ticked('Create src/door.py') }),
        marks: '[x] T001 Create src/door.py',
        fails: [],
        passes: [(sandbox) => sandbox.init(), commit],
      },
    ],
    'tasks/missing-test': [
      {
        marks: 'tests/test_alarm.py',
        fails: [write({ ...ticked('Write tests in tests/test_alarm.py'), 'src/alarm.py': DOOR })],
        passes: [
          write({ ...ticked('Write tests in tests/test_alarm.py'), 'src/alarm.py': DOOR }),
          write({ 'tests/test_door.py': `import src.alarm\n${DOOR_TEST}` }),
        ],
      },
      {
        project: withoutTests,
        marks: '[x] T001 Write unit tests for the door',
        fails: [write(ticked('Write unit tests for the door'))],
        passes: [write(ticked('Test the door', 'Write unit tests for the door (optional)'))],
      },
    ],
    'tasks/hollow-test': [
      {
        marks: '[x] T001 Add a test in tests/test_door.py',
        fails: [
          write({ ...ticked('Add a test in tests/test_door.py'), 'tests/test_door.py': HOLLOW }),
        ],
        passes: [write(ticked('Add a test in tests/test_door.py'))],
      },
      {
        marks: '[x] T001 Write E2E tests for opening',
        fails: [write({ ...ticked('Write E2E tests for opening'), 'tests/e2e/test_a.py': HOLLOW })],
        passes: [
          write({ ...ticked('Write E2E tests for opening'), 'tests/e2e/test_a.py': HOLLOW }),
          write({ 'tests/e2e/test_b.py': DOOR_TEST }),
        ],
      },
    ],
    'tasks/unknown-requirement': [
      {
        project: () =>
          folderWith({
            ...ticked('Open it (FR-001)'),
            'specs/001-lockers/spec.md': '## Requirements\n\n- **FR-001**: It MUST open.\n',
          }),
        marks: 'FR-002',
        fails: [['FR-001', 'FR-002']],
        passes: [['FR-001', 'FR-1']],
      },
    ],
    'tasks/status-mismatch': [
      {
        project: () =>
          folderWith({
            [STORY]: '# Story 1.1\n\nStatus: done\n\n## Tasks / Subtasks\n\n- [x] Open it\n',
            '_bmad-output/implementation-artifacts/sprint-status.yaml':
              'development_status:\n  1-1-doors: done\n',
          }),
        file: STORY,
        marks: 'Status: review',
        fails: [['done', 'review']],
        passes: [['done', 'Done ✅']],
      },
    ],
    'tasks/unmerged-delta': [
      {
        project: () => lockers({ [DELTA]: `## ADDED Requirements\n\n${requirement('Alarm')}` }),
        file: DELTA,
        marks: 'Requirement: Alarm',
        passes: [
          write({ [LIVING]: requirement('Alarm') }),
          commit,
          write({ [LIVING]: requirement('Siren') }),
          commit,
        ],
      },
    ],
  },
);
