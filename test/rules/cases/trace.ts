import {
  committedFeatures,
  featuresWith,
  KIRO_SPEC,
  KIRO_TASKS,
  KIT_SPEC,
  TESTS,
  testUnder,
} from '../../support/features';
import { configure, withDefaults, write } from '../harness';

const TAGGED = { [TESTS]: testUnder('@covers 001-doors/FR-001') };
const edit = (path, old, replacement) => (sandbox) => sandbox.replace(path, old, replacement);
const commit = (sandbox) => sandbox.wait(1).commit('Change the spec');
const runs = (outcome) =>
  write({
    'junit.xml': `<testsuite name="pytest"><testcase classname="tests.test_lockers" name="test_door">${outcome}</testcase></testsuite>`,
  });

export const TRACE_CASES = withDefaults(
  { project: () => featuresWith(TAGGED), file: TESTS },
  {
    'trace/unknown-requirement': [
      {
        marks: '001-dors/FR-001',
        fails: [['doors', 'dors']],
        passes: [['001-doors/FR-001', 'lockers/doors']],
      },
      {
        marks: 'FR-001',
        fails: [['001-doors/', '']],
        passes: [['@covers 001-doors/', 'See ']],
      },
    ],
    'trace/hollow-tag': [{ marks: '001-doors/FR-001', fails: [['door().open() == "ok"', 'True']] }],
    'trace/stale-tag': [
      {
        project: () => committedFeatures(TAGGED),
        marks: '001-doors/FR-001',
        fails: [edit(KIT_SPEC, 'MUST open', 'MUST open in a second'), commit],
        passes: [edit(KIT_SPEC, 'shut itself', 'lock itself'), commit],
      },
    ],
    'trace/shifted-citation': [
      {
        project: () => committedFeatures(),
        file: KIRO_TASKS,
        marks: '1.2',
        fails: [
          edit(KIRO_SPEC, '2. WHEN', '2. IF it is wrong THEN it SHALL beep\n2. WHEN'),
          commit,
        ],
        passes: [edit(KIRO_SPEC, 'the code\n', 'the code\n4. IF it is wrong THEN it SHALL beep\n')],
      },
    ],
    'trace/failing-test': [
      {
        project: () => configure({ paths: { results: ['junit.xml'] } })(featuresWith(TAGGED)),
        file: 'junit.xml',
        markedFile: TESTS,
        marks: '001-doors/FR-001',
        fails: [runs('<failure message="shut"/>')],
        passes: [edit(TESTS, 'FR-001', 'FR-002'), runs('<failure/>')],
      },
    ],
  },
);
