/** Each tool gives what its command prints with `--json`, cut to a size that a model can take in. */

import * as z from 'zod';
import { unique } from '../core/collections';
import { auditCheck, auditReportSchema } from '../core/engines/audit';
import {
  buildDossierReport,
  buildFailureReport,
  dossierReportSchema,
  NoDossier,
  renderDossier,
} from '../core/engines/dossier';
import { buildScoreReport, scorePrd, scoreReportSchema } from '../core/engines/prd';
import { rankEntrySchema, rankFoundations } from '../core/engines/ranking';
import {
  buildTriageReport,
  reviewOrRefuse,
  trackerIn,
  triageReportSchema,
} from '../core/engines/triage';
import { dossierOf } from '../core/service/dossier';
import { buildCheckReport, checkReportSchema } from '../core/service/report';
import { splitPlace } from '../core/text/paths';
import { checkTree } from '../node/checkTree';
import type { Confined } from './confined';

interface Tool<Input extends z.ZodRawShape, Output extends z.ZodObject> {
  readonly description: string;
  readonly input: Input;
  readonly output: Output;
  readonly run: (
    confined: Confined,
    args: z.infer<z.ZodObject<Input>>,
  ) => z.infer<Output> | Promise<z.infer<Output>>;
}

/** Checks a tool against its own schemas, and then forgets them, so that all fit in one table. */
function tool<Input extends z.ZodRawShape, Output extends z.ZodObject>(
  definition: Tool<Input, Output>,
): Tool<z.ZodRawShape, z.ZodObject> {
  return definition as unknown as Tool<z.ZodRawShape, z.ZodObject>;
}

const path = z.string().min(1);
const strict = z.boolean().optional();
const SEVERITY_ORDER = ['error', 'warning', 'info'];

export const TOOLS = {
  check: tool({
    description:
      'Findings in ADRs, briefs, PRDs, triage reports and tagged tests, errors first. Any error fails CI.',
    input: {
      paths: z
        .array(path)
        .optional()
        .describe('Show only the findings in these files and folders.'),
      strict,
      limit: z.int().positive().default(200).describe('The most findings to return.'),
    },
    output: checkReportSchema.extend({ omitted: z.int().describe('Findings past the limit.') }),
    async run(confined, { paths = [], strict, limit }) {
      const targets = (paths.length > 0 ? paths : ['.']).map((each) => confined.resolve(each));
      const roots = unique(targets.map((target) => confined.rootOf(target)));
      const { result } = await checkTree(
        { roots, targets, base: confined.root, open: (root) => confined.open(root) },
        { strict },
      );
      const report = buildCheckReport(result);
      const findings = report.findings.sort(
        (a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity),
      );
      return {
        ...report,
        findings: findings.slice(0, limit),
        omitted: Math.max(0, findings.length - limit),
      };
    },
  }),

  audit: tool({
    description:
      'Whether an ADR is really done: its briefs, their evidence, REQ coverage, and whether its @covers tags were earned.',
    input: { adr: z.string().describe('For example ADR-0.1.0.'), strict },
    output: auditReportSchema,
    async run(confined, { adr, strict }) {
      const { reports } = await auditCheck(confined.open(), adr, { strict, exemptions: true });
      return auditReportSchema.parse(reports[0]);
    },
  }),

  rank: tool({
    description:
      'The foundation ADRs in flight, the most needed first, with the evidence for each.',
    input: {},
    output: z.strictObject({ rank_input: z.array(rankEntrySchema) }),
    run: (confined) => ({
      rank_input: rankFoundations(confined.openAround().project).map(({ entry }) => entry),
    }),
  }),

  prd_score: tool({
    description: "A PRD's verdict, its scores on eleven dimensions, and each finding with its fix.",
    input: { file: path, prior: path.optional().describe('Score it as an update of this file.') },
    output: scoreReportSchema,
    async run(confined, { file: typed, prior }) {
      const { project, file } = confined.openAround(typed);
      return buildScoreReport(
        await scorePrd(
          project,
          file(typed),
          prior === undefined ? {} : { prior: { file: file(prior), name: prior } },
        ),
      );
    },
  }),

  triage_review: tool({
    description: 'The verdict on a triage report and its sprint proposal, gate by gate.',
    input: {
      report: path,
      sprint: path.optional().describe('The proposal, if it is not beside or inside the report.'),
      issues: path
        .optional()
        .describe(
          'The output of "gh issue list --json number,title,labels". Without it G2 is unverified.',
        ),
      strict,
    },
    output: triageReportSchema,
    run(confined, { report, sprint, issues, strict }) {
      const { project, file } = confined.openAround(report);
      const proposal = sprint === undefined ? undefined : file(sprint);
      const tracker = issues === undefined ? undefined : trackerIn(file(issues));
      return buildTriageReport(
        reviewOrRefuse(project, file(report), { proposal, tracker, strict }),
      );
    },
  }),

  dossier: tool({
    description:
      'What to know before changing some code: callers, tests, churn, governing ADRs and more, with a verdict for each. Writes no file.',
    input: {
      target: path.describe(
        'A symbol, PATH, PATH:LINE, the id of an ADR, OBPI or PRD, or diff:working.',
      ),
      rows: z
        .int()
        .nonnegative()
        .default(10)
        .describe('The most rows of a tier to return. Verdicts are of them all.'),
    },
    output: dossierReportSchema,
    async run(confined, { target, rows }) {
      confined.refuseOutside(splitPlace(target.trim())[0]);
      try {
        const dossier = await dossierOf(confined.open(), target);
        const report = buildDossierReport(dossier, renderDossier(dossier), { package_path: null });
        for (const tier of Object.values(report.tiers)) tier.rows.splice(rows);
        return report;
      } catch (error) {
        if (error instanceof NoDossier) return buildFailureReport(error);
        throw error;
      }
    },
  }),
};
