import * as z from 'zod';
import { recordOf } from '../../../collections';
import { isJudged } from '../../../findings/modelReviews';
import { findingSchema, toPlainFinding } from '../../../findings/output';
import { lineNumber } from '../../../text/position';
import type { TriageContext } from '../context';
import { toNumber, type Days } from '../days';
import { GATE_INFO, GATE_SEVERITIES, GATES, gatesOf, LENSES, QUESTIONS } from '../gates';
import { STATUSES, VERDICTS, type TriageReview } from '../review';
import { excusesOf } from '../rules/capacity';
import { urgencyInversion } from '../rules/priorities';
import { uncountedTables } from '../rules/unread';
import { isCoverageEnough } from '../tracker/coverage';

const gate = z.enum(GATES);
const lens = z.enum(LENSES);
const status = z.enum(STATUSES);
const amount = z.int().nonnegative();

/** The result of `triage review --json`. */
export const triageReportSchema = z.strictObject({
  file: z.string(),
  verdict: z.enum(VERDICTS),
  confidence: z.enum(['high', 'medium', 'low']),
  strict: z.boolean(),
  problems: z.array(findingSchema).describe('What kept the files from being read whole.'),
  suppressed: z
    .array(findingSchema)
    .describe('Findings behind the verdict that a comment, the baseline or a rule setting hides.'),
  gates: z.record(
    gate,
    z.strictObject({
      status,
      severity: z.enum(GATE_SEVERITIES),
      findings: z.array(findingSchema).describe('Why the gate fails.'),
      notes: z.array(findingSchema).describe('Worth mending, but no reason to fail.'),
      needs: z.string().nullable().describe('What it lacked to be checked in full.'),
    }),
  ),
  lenses: z.record(lens, z.strictObject({ status, gates: z.array(gate), rating: z.number() })),
  questions: z.array(
    z.strictObject({
      question: z.string(),
      answered_by: lens,
      gates: z.array(gate),
      weight: z.number(),
      rating: z.number(),
      contribution: z.number(),
    }),
  ),
  completeness: z.strictObject({
    sufficient: z.boolean().nullable(),
    tracker: z.string().nullable(),
    coverage: z
      .strictObject({
        covered: amount,
        total: amount,
        above_80_percent: z.boolean().nullable(),
        missing: z.array(z.int()),
        unapplied_terms: z.array(z.string()),
      })
      .nullable(),
  }),
  sprint: z
    .strictObject({
      file: z.string(),
      team_days: z.number().nullable(),
      effective_capacity: z.number().nullable(),
      total_days: z.number(),
      non_p0_days: z.number(),
    })
    .nullable(),
  issues: z.array(
    z.strictObject({
      number: z.int(),
      repository: z.string().nullable(),
      excused_as: z.enum(['oversize', 'duplicate']).nullable().describe('Why it may be left out.'),
      title: z.string(),
      priority: z.enum(['P0', 'P1', 'P2', 'P3']).nullable(),
      effort: z.string().nullable(),
      days: z.number().nullable(),
      in_sprint: z.boolean().nullable(),
      line: z.int().positive(),
    }),
  ),
  uncounted_tables: z
    .array(
      z.strictObject({
        file: z.string(),
        line: z.int().positive(),
        heading: z.string(),
        rows: amount,
      }),
    )
    .describe('Issue tables that are neither the triaged issues nor the sprint.'),
  not_checked: z.array(z.strictObject({ gate, check: z.string(), needs: z.string() })),
});

export type TriageReport = z.infer<typeof triageReportSchema>;

export function buildTriageReport(review: TriageReview): TriageReport {
  const { context, verdict, confidence, gates, lenses, obstacles } = review;
  const { report, sprint, capacity, coverage, tracker } = context;
  return {
    file: report.path,
    verdict,
    confidence,
    strict: review.isStrict,
    problems: obstacles.map(toPlainFinding),
    suppressed: review.suppressed.map(toPlainFinding),
    gates: recordOf(GATES, (id) => ({
      status: gates[id].status,
      severity: GATE_INFO[id].severity,
      findings: gates[id].failures.map(toPlainFinding),
      notes: gates[id].notes.map(toPlainFinding),
      needs: gates[id].needs ?? null,
    })),
    lenses: recordOf(LENSES, (id) => ({ ...lenses[id], gates: gatesOf(id) })),
    questions: QUESTIONS.map(({ name, lens, gates: questionGates, weight }) => ({
      question: name,
      answered_by: lens,
      gates: [...questionGates],
      weight,
      rating: lenses[lens].rating,
      contribution: weight * lenses[lens].rating,
    })),
    completeness: {
      sufficient: review.isSufficient ?? null,
      tracker: tracker?.source ?? null,
      coverage: coverage
        ? {
            covered: coverage.covered,
            total: coverage.total,
            above_80_percent: isCoverageEnough(coverage) ?? null,
            missing: coverage.missing.map(({ number }) => number),
            unapplied_terms: [...coverage.unapplied],
          }
        : null,
    },
    sprint: sprint
      ? {
          file: sprint.proposal.file.path,
          team_days: inDays(capacity?.teamDays),
          effective_capacity: inDays(sprint.effective),
          total_days: toNumber(sprint.total),
          non_p0_days: toNumber(sprint.load),
        }
      : null,
    issues: issuesOf(context),
    uncounted_tables: uncountedTables(context).flatMap(({ grid, rows: [first, ...others] }) =>
      first
        ? {
            file: first.file.path,
            line: lineNumber(first.file.locate(grid.header)),
            heading: grid.headings.at(-1) ?? '',
            rows: others.length + 1,
          }
        : [],
    ),
    not_checked: notChecked(review),
  };
}

function issuesOf(context: TriageContext): TriageReport['issues'] {
  const { issues, sprint } = context;
  const excuses = excusesOf(context);
  return issues.map((issue) => ({
    number: issue.number,
    repository: issue.repository ?? null,
    excused_as: excuses.get(issue) ?? null,
    title: issue.title,
    priority: issue.priority === undefined ? null : `P${issue.priority}`,
    effort: issue.effort?.name ?? null,
    days: inDays(issue.effort?.days),
    in_sprint: sprint ? !excuses.has(issue) : null,
    line: lineNumber(issue.file.locate(issue.row)),
  }));
}

function notChecked({ gates, context }: TriageReview): TriageReport['not_checked'] {
  const unverified = GATES.flatMap((id) => {
    const { needs } = gates[id];
    return needs === undefined
      ? []
      : { gate: id, check: `The gate on ${GATE_INFO[id].name}.`, needs };
  });
  const levels = new Set(context.issues.flatMap(({ priority }) => priority || []));
  const check = 'Whether an issue is more urgent than one of higher priority in its domain.';
  const needsJudgement =
    levels.size > 1 && !isJudged(context.project, context.report, urgencyInversion.id);
  return needsJudgement ? [...unverified, { gate: 'G3', check, needs: 'judgement' }] : unverified;
}

function inDays(amount: Days | undefined): number | null {
  return amount === undefined ? null : toNumber(amount);
}
