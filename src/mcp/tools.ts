/** Each tool gives what its command prints with `--json`, truncated to fit a model's context. */

import * as z from 'zod';
import { sum, unique } from '../core/collections';
import { auditReportSchema } from '../core/engines/audit';
import {
  buildDossierReport,
  buildFailureReport,
  dossierReportSchema,
  NoDossier,
  renderDossier,
} from '../core/engines/dossier';
import { scoreReportSchema } from '../core/engines/prd';
import { rankEntrySchema } from '../core/engines/ranking';
import { WORST_STATE_FIRST, type TaskState } from '../core/engines/tasks';
import { LIST_COMMAND, trackerIn, triageReportSchema } from '../core/engines/triage';
import { bySeverity } from '../core/findings/finding';
import { UserError } from '../core/project/userError';
import * as operations from '../core/service/operations';
import { checkReportSchema } from '../core/service/report';
import { taskReportSchema } from '../core/service/taskReport';
import { testListSchema } from '../core/service/testList';
import { verifyReportSchema } from '../core/service/verify';
import { splitPlace } from '../core/text/paths';
import { checkTree, oneProjectOf } from '../node/checkTree';
import type { Sandbox } from './sandbox';

interface Tool<Input extends z.ZodRawShape, Output extends z.ZodObject> {
  readonly description: string;
  readonly input: Input;
  readonly output: Output;
  readonly run: (
    sandbox: Sandbox,
    args: z.infer<z.ZodObject<Input>>,
  ) => z.infer<Output> | Promise<z.infer<Output>>;
}

/** Type-checks a tool against its schemas, then erases their types so that all tools fit one table. */
function tool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
  definition: Tool<Input, Output>,
): Tool<z.ZodRawShape, z.ZodObject> {
  return definition as unknown as Tool<z.ZodRawShape, z.ZodObject>;
}

const path = z.string().min(1);
const strict = z.boolean().optional();
const results = z
  .array(path)
  .min(1)
  .optional()
  .describe('JUnit XML reports, to read in place of the configured ones.');
const STATE_ORDER: readonly TaskState[] = [...WORST_STATE_FIRST, 'open'];

export const TOOLS = {
  check: tool({
    description:
      'Findings in task lists, ADRs, briefs, PRDs, triage reports and tagged tests, errors first. Any error fails CI.',
    input: {
      paths: z
        .array(path)
        .optional()
        .describe('Show only the findings in these files and folders.'),
      strict,
      results,
      limit: z.int().positive().default(200).describe('The most findings to return.'),
    },
    output: checkReportSchema.extend({ omitted: z.int().describe('Findings past the limit.') }),
    async run(sandbox, { paths = [], strict, results, limit }) {
      const targets = (paths.length > 0 ? paths : ['.']).map((each) => sandbox.resolve(each));
      const roots = unique(targets.map((target) => sandbox.rootOf(target)));
      const { result, sources } = await checkTree(
        { roots, targets, base: sandbox.root, open: (root) => sandbox.open(root, results) },
        { strict },
      );
      const { report } = await operations.reportCheck(result, sources);
      const findings = report.findings.sort(bySeverity);
      return {
        ...report,
        findings: findings.slice(0, limit),
        omitted: Math.max(0, findings.length - limit),
      };
    },
  }),

  verify: tool({
    description:
      'Call this before you say that a task is done. It checks your change against the repository: whether its new ticks and statuses are true, whether it weakened tests, and which tests to run. Then do each of next_steps. While the verdict is "blocked", the work is not done. It runs no tests itself.',
    input: {
      base: z
        .string()
        .optional()
        .describe(
          'Where your work started, such as main, if you have committed some of it. Default: HEAD.',
        ),
      head: z.string().optional().describe('A revision to verify in place of the working tree.'),
      path: path.optional().describe('A folder of the project, where there are several.'),
      strict: strict.describe('A weakened test blocks too.'),
      results,
      limit: z.int().positive().default(10).describe('The most entries of each list to return.'),
    },
    output: verifyReportSchema.extend({
      omitted: z.int().describe('Entries past the limit. The commands still run every test.'),
    }),
    async run(sandbox, { path: folder = '.', results, limit, ...options }) {
      const project = sandbox.open(sandbox.rootOf(sandbox.resolve(folder)), results);
      const { report, notes } = await operations.verify(project, options);
      if (notes) throw new UserError(notes.trim());
      const { claims, findings, tests_to_run: tests, specs } = report;
      findings.sort(bySeverity);
      const omitted = [claims, findings, tests, specs].map((list) => list.splice(limit).length);
      return { ...report, omitted: sum(omitted) };
    },
  }),

  tasks: tool({
    description:
      'What stands behind each ticked task in Spec Kit, Kiro, OpenSpec and BMAD. Call it with the task list after you tick tasks. Finish or untick what is contradicted or doubtful. "unverifiable" is no pass: name the file and the function in the task to make it checkable.',
    input: {
      paths: z.array(path).optional().describe('Only the task lists in these files and folders.'),
      results,
      limit: z.int().positive().default(100).describe('The most tasks to return.'),
    },
    output: taskReportSchema.extend({
      omitted: z.int().describe('Tasks past the limit. Contradicted ones are the last to go.'),
    }),
    async run(sandbox, { paths = [], results, limit }) {
      const targets = paths.map((each) => sandbox.resolve(each));
      const { root, paths: relative } = oneProjectOf(targets, sandbox);
      const { report, notes } = await operations.tasks(sandbox.open(root, results), {
        paths: relative,
      });
      if (notes) throw new UserError(notes.trim());
      const omitted = new Set(
        report.lists
          .flatMap(({ tasks }) => tasks)
          .sort((a, b) => STATE_ORDER.indexOf(a.state) - STATE_ORDER.indexOf(b.state))
          .slice(limit),
      );
      const lists = report.lists.map((list) => ({
        ...list,
        tasks: list.tasks.filter((task) => !omitted.has(task)),
      }));
      return { ...report, lists, omitted: omitted.size };
    },
  }),

  audit: tool({
    description:
      'Whether an ADR is really done: its briefs, their evidence, REQ coverage, test results, and whether its @covers tags were earned.',
    input: { adr: z.string().describe('For example ADR-0.1.0.'), strict, results },
    output: auditReportSchema,
    async run(sandbox, { adr, strict, results }) {
      const project = sandbox.open(sandbox.root, results);
      const { report } = await operations.audit(project, adr, { strict, exemptions: true });
      return auditReportSchema.parse(report[0]);
    },
  }),

  tests: tool({
    description:
      'The tests, and whether each is sound, weak, cannot fail or is skipped. Only sound and weak tests cover a requirement. Those that are not sound come first.',
    input: {
      paths: z.array(path).optional().describe('List only the tests in these files and folders.'),
      results,
      limit: z.int().positive().default(200).describe('The most tests to return.'),
    },
    output: testListSchema.extend({ omitted: z.int().describe('Tests past the limit.') }),
    async run(sandbox, { paths = [], results, limit }) {
      const targets = paths.map((each) => sandbox.resolve(each));
      const { root, paths: relative } = oneProjectOf(targets, sandbox);
      const { report, notes } = await operations.tests(sandbox.open(root, results), {
        paths: relative,
      });
      if (notes) throw new UserError(notes.trim());
      const tests = report.tests.sort(
        (a, b) => Number(a.strength === 'sound') - Number(b.strength === 'sound'),
      );
      return {
        ...report,
        tests: tests.slice(0, limit),
        omitted: Math.max(0, tests.length - limit),
      };
    },
  }),

  rank: tool({
    description:
      'The foundation ADRs in flight, the most needed first, with the evidence for each.',
    input: {},
    output: z.strictObject({ rank_input: z.array(rankEntrySchema) }),
    run: async (sandbox) => (await operations.rank(sandbox.openProjectOf().project)).report,
  }),

  prd_score: tool({
    description: "A PRD's verdict, its scores on eleven dimensions, and each finding with its fix.",
    input: { file: path, prior: path.optional().describe('Score it as an update of this file.') },
    output: scoreReportSchema,
    async run(sandbox, { file: argument, prior }) {
      const { project, file } = sandbox.openProjectOf(argument);
      const options = prior === undefined ? {} : { prior: { file: file(prior), name: prior } };
      return (await operations.scorePrd(project, file(argument), options)).report;
    },
  }),

  triage_review: tool({
    description: 'The verdict on a triage report and its sprint proposal, gate by gate.',
    input: {
      report: path,
      sprint: path.optional().describe('The proposal, if it is not beside or inside the report.'),
      issues: path
        .optional()
        .describe(`A file with the output of "${LIST_COMMAND}". Without it G2 is unverified.`),
      strict,
    },
    output: triageReportSchema,
    async run(sandbox, { report, sprint, issues, strict }) {
      const { project, file } = sandbox.openProjectOf(report);
      const proposal = sprint === undefined ? undefined : file(sprint);
      const tracker = issues === undefined ? undefined : trackerIn(file(issues));
      const options = { proposal, tracker, strict };
      return (await operations.reviewTriage(project, file(report), options)).report;
    },
  }),

  dossier: tool({
    description:
      'What to know before changing some code. Read `answers` first: what may break, which tests to run, whom to ask, which specs govern it and what to watch out for. Writes no file.',
    input: {
      target: path.describe(
        'A symbol, PATH, PATH:LINE, a spec, feature or task list, or diff:working.',
      ),
      rows: z
        .int()
        .nonnegative()
        .default(10)
        .describe('The most rows of a tier to return. Verdicts are of them all.'),
    },
    output: dossierReportSchema,
    async run(sandbox, { target, rows }) {
      sandbox.refuseOutside(splitPlace(target.trim())[0]);
      try {
        const dossier = await operations.dossier(sandbox.open(), target);
        const report = buildDossierReport(dossier, renderDossier(dossier), { package_path: null });
        for (const tier of Object.values(report.tiers)) tier.rows.splice(rows);
        for (const list of Object.values(report.tests ?? {})) list.splice(rows);
        return report;
      } catch (error) {
        if (error instanceof NoDossier) return buildFailureReport(error);
        throw error;
      }
    },
  }),
};
