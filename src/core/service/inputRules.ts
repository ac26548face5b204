import { testReportsOf } from '../evidence/results/reports';
import type { Baseline } from '../findings/baseline';
import type { Rule } from '../findings/rule';
import type { Suppression } from '../findings/suppressions';
import { reusingFilter } from '../memoize';
import type { Project } from '../project/project';
import { catalogOf } from '../specs/gzkit';
import type { GzkitRecord } from '../specs/gzkit/record';
import type { Problem } from '../text/problem';

/** What a check reads beside the engines' own files. */
export interface CheckInputs {
  readonly project: Project;
  readonly ruleIds: readonly string[];
  readonly suppressions: readonly Suppression[];
  /** Undefined when it is set aside. */
  readonly baseline: Baseline | undefined;
  readonly modelReviewProblems: readonly Problem[];
  /** Every file and folder that a check needed, and could not read. */
  readonly unreadable: readonly Problem[];
}

/** Rules about the project itself, which belong to no engine. */
type InputRule = Rule<CheckInputs>;

const invalidConfig: InputRule = {
  id: 'project/invalid-config',
  severity: 'error',
  summary: 'specwarden.json or .gzkit.json has a fault. Its valid settings still apply.',
  advice: 'Mend the setting at the place that the finding names.',
  obstacle: 'input',
  check({ project, ruleIds }) {
    const { problems, settings, locate } = project.config();
    const unknownRules = Object.keys(settings.rules ?? {}).filter((id) => !ruleIds.includes(id));
    return [
      ...problems,
      ...unknownRules.map((id) => ({
        location: locate(['rules', id]),
        message: `There is no rule "${id}".`,
      })),
    ];
  },
};

const filterFaulty = reusingFilter<GzkitRecord>();

function frontMatterProblems(project: Project): Problem[] {
  const records = catalogOf(project.part('audit')).records();
  return filterFaulty(
    project.host,
    records,
    (record) => record.frontMatterProblem !== undefined,
  ).flatMap(({ frontMatterProblem }) => frontMatterProblem ?? []);
}

const invalidFrontMatter: InputRule = {
  id: 'project/invalid-front-matter',
  isLocal: true,
  severity: 'warning',
  summary: 'Front matter is not valid YAML. Its "key: value" lines are still read.',
  advice: 'Quote values that hold a colon or begin with a bracket, and close the block with "---".',
  obstacle: 'input',
  check: ({ project }) => frontMatterProblems(project),
};

const unreadableFile: InputRule = {
  id: 'project/unreadable-file',
  severity: 'error',
  summary: 'A file that a check needs cannot be read.',
  advice: "Check the file's permissions, or exclude it.",
  obstacle: 'input',
  check({ project, unreadable: needed }) {
    // Any other folder may hold a PRD, but is more likely a database's or a container's.
    const others = project.unreadableFolders().filter((folder) => !needed.includes(folder));
    return [...needed, ...others.map((folder) => ({ ...folder, severity: 'warning' as const }))];
  },
};

const invalidModelReviews: InputRule = {
  id: 'project/invalid-model-reviews',
  severity: 'error',
  summary: "The file that keeps models' reviews has a fault, or is of a later version.",
  advice: 'Mend the file, or delete it and ask for the reviews again.',
  obstacle: 'input',
  check: ({ modelReviewProblems }) => modelReviewProblems,
};

const invalidBaseline: InputRule = {
  id: 'project/invalid-baseline',
  severity: 'error',
  summary: 'The baseline has a fault, or is of a later version.',
  advice:
    'Mend the file, or restore its last good version in Source Control. Until then it hides nothing. On the command line, "specwarden check --write-baseline" writes a new one.',
  obstacle: 'input',
  check: ({ baseline }) => baseline?.problems ?? [],
};

const invalidTestReport: InputRule = {
  id: 'project/invalid-test-report',
  severity: 'error',
  summary: 'A test report is not JUnit XML, is cut short or is too large.',
  advice: 'Run the tests again, with a JUnit reporter. Until then the report counts for nothing.',
  obstacle: 'input',
  check: ({ project }) => testReportsOf(project).problems,
};

export const inputRules: readonly InputRule[] = [
  invalidConfig,
  invalidFrontMatter,
  unreadableFile,
  invalidModelReviews,
  invalidBaseline,
  invalidTestReport,
];
