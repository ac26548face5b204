import { testResultsOf, type TestResults } from '../../evidence/results/testResults';
import { selectTests, type TestSelection } from '../../evidence/selection';
import type { ProjectChange } from '../../history/change';
import { listTests, type FoundTest } from '../../tests/projectTests';
import { governingSpecs, type GoverningSpec } from './governingSpecs';
import { requirementChangesOf, type RequirementChange } from './requirements';
import { testChangesOf, type TestChanges } from './tests/testChanges';

/** What a change does to the tests, the specs and the code. The rules read this. */
export interface ExaminedChange {
  readonly change: ProjectChange;
  readonly selection: TestSelection;
  readonly tests: TestChanges;
  readonly requirements: readonly RequirementChange[];
  readonly specs: readonly GoverningSpec[];
  readonly results: TestResults;
  /** The tests of the selected files. They are listed only when there is a test report. */
  readonly reportedTests: readonly FoundTest[];
}

export async function examineChange(change: ProjectChange): Promise<ExaminedChange> {
  const [selection, results] = await Promise.all([selectTests(change), testResultsOf(change.head)]);
  const selected = new Set(
    results.reports.length > 0 ? selection.files.map(({ path }) => path) : [],
  );
  const [tests, specs, { tests: reportedTests }] = await Promise.all([
    testChangesOf(change, selection),
    governingSpecs(change, selection),
    listTests(change.head, (path) => selected.has(path)),
  ]);
  const requirements = await requirementChangesOf(change, tests);
  return { change, selection, tests, requirements, specs, results, reportedTests };
}
