import { Sandbox } from '../../scripts/sandbox/sandbox';
import { report, testCase, touch } from '../support/junit';
import { scratchFolder } from '../support/scratch';
import { commandIn, mediansOf } from './measure';

const ROUNDS = 3;
/** The largest project that was measured has about 3,000 tasks in 75 lists, and as many tests. */
const [FEATURES, TASKS_EACH] = [75, 40];
const COMMANDS = {
  tasks: ['tasks', '--json'],
  'tests with a report': ['tests', '--json', '--results', 'junit.xml'],
};

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));

/** Each feature has a module, its tests, and ticks for both. */
function createFeatures(amount) {
  const project = new Sandbox(scratchFolder()).init();
  const cases = [];
  for (let feature = 0; feature < amount; feature++) {
    const names = times(TASKS_EACH, (task) => `step_${feature}_${task}`);
    const [code, tests] = [`app/part_${feature}.py`, `tests/test_part_${feature}.py`];
    const tick = (name, task) =>
      task % 2 ? `Implement \`${name}()\` in ${code}` : `Write a test for \`${name}\` in ${tests}`;
    project.write({
      [code]: names.map((name) => `def ${name}(x):\n    return x + 1\n`).join('\n'),
      [tests]: names.map((name) => `def test_${name}():\n    assert ${name}(1) == 2\n`).join('\n'),
      [`specs/${feature + 100}-part/tasks.md`]: names
        .map((name, task) => `- [x] T${task + 100} ${tick(name, task)}\n`)
        .join(''),
    });
    cases.push(...names.map((name) => testCase(`tests.test_part_${feature}`, `test_${name}`)));
    project.commit(`Build part ${feature}`);
  }
  touch(project.write({ 'junit.xml': report(cases.join('\n')) }), 1, 'junit.xml');
  return commandIn(project.root);
}

/** The peer is the same command on a project a tenth of the size. */
export function benchGrowth() {
  const [small, large] = [FEATURES, FEATURES * 10].map(createFeatures);
  const rows = Object.entries(COMMANDS).map(([name, args]) => ({
    work: `Ten times the tasks and tests: ${name}, cold`,
    ...mediansOf(ROUNDS, () => ({
      peer: small.cold(args).milliseconds,
      ours: large.cold(args).milliseconds,
    })),
  }));
  return { rows, notes: [] };
}
