import assert from 'node:assert/strict';
import fc from 'fast-check';
import { judgeTaskLists } from '../../src/core/engines/tasks';
import { readReport } from '../../src/core/evidence/results/junit';
import { checkProject } from '../../src/core/service/check';
import { SourceFile } from '../../src/core/text/sourceFile';
import {
  committedFeatures,
  KIRO_SPEC,
  KIRO_TASKS,
  KIT_SPEC,
  KIT_TASKS,
  LIVING_SPEC,
  STORY,
  TESTS,
  testUnder,
} from '../support/features';
import { report, suite, testCase } from '../support/junit';
import { open } from '../support/projects';
import { assertInside, assertSound, mangle, mangling, projectWith, RUNS } from './mangling';

const CHANGE_TASKS = 'openspec/changes/add-power/tasks.md';
const SPRINT_STATUS = '_bmad-output/implementation-artifacts/sprint-status.yaml';
const LISTS = [KIT_TASKS, KIRO_TASKS, CHANGE_TASKS, STORY];
const REPORT = report(
  suite(
    'pytest',
    testCase('tests.test_lockers', 'test_door', 'failed'),
    testCase('tests.test_lockers', 'test_lamp[1]', 'skipped'),
  ),
);

describe('for any text', () => {
  let sandbox, host;
  before(() => {
    sandbox = committedFeatures({
      [CHANGE_TASKS]:
        '## 1. Power\n\n- [x] 1.1 Write tests in tests/test_power.py\n- [ ] 1.2 Add `cut()`\n',
      [SPRINT_STATUS]: 'development_status:\n  epic-3: done\n  3-4-returns: review\n',
      [TESTS]: testUnder('@covers 001-doors/FR-001, pickup-codes/1.2, 3.4/AC1'),
      'specwarden.json': '{"paths": {"results": ["junit.xml"]}}',
      'junit.xml': REPORT,
    });
    ({ host } = open(sandbox));
  });

  for (const path of [...LISTS, KIT_SPEC, KIRO_SPEC, LIVING_SPEC, SPRINT_STATUS, 'junit.xml'])
    it(`in ${path}, every tick is judged and every range lies in its file`, () =>
      fc.assert(
        fc.asyncProperty(mangling, async (steps) => {
          const project = projectWith(host, path, mangle(sandbox.read(path), steps));
          assertSound(project, (await checkProject(project)).findings);
          for (const { file, tasks } of await judgeTaskLists(project))
            for (const { task, state, evidence } of tasks) {
              assert.equal(state === 'open', !task.isDone);
              assertInside(project, file.path, task.box);
              for (const { location } of [task, ...task.citations, ...evidence])
                if (location) assertInside(project, location.path, location.range);
            }
        }),
        { numRuns: RUNS },
      ));

  it('a test report is either read or refused with a reason', () =>
    fc.assert(
      fc.property(mangling, (steps) => {
        const reading = readReport(new SourceFile('junit.xml', mangle(REPORT, steps)));
        assert.notEqual(reading.report === undefined, reading.problem === undefined);
      }),
      { numRuns: 10 * RUNS },
    ));

  it('a test report that is cut short anywhere is refused', () => {
    for (let length = 0; length < REPORT.trimEnd().length; length++)
      assert.ok(
        readReport(new SourceFile('junit.xml', REPORT.slice(0, length))).problem,
        `${length}`,
      );
  });
});
