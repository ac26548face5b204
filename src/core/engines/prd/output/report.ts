import * as z from 'zod';
import type { Severity } from '../../../findings/finding';
import { specKind } from '../../../project/configSchema';
import { requirementsOf } from '../../../specs/prd/requirements';
import { lineNumber } from '../../../text/position';
import type { PrdReview } from '../review';
import { DIMENSIONS } from '../rules/prdRule';

const dimension = z.enum(DIMENSIONS);
const score = z.number().min(0).max(1);
const severity = z.enum(['blocker', 'major', 'minor']);

export const SEVERITY_NAMES: Readonly<Record<Severity, z.infer<typeof severity>>> = {
  error: 'blocker',
  warning: 'major',
  info: 'minor',
};

/** The result of `prd score --json`. */
export const scoreReportSchema = z.strictObject({
  file: z.string(),
  template: z.string(),
  mode: z.enum(['creation', 'update']),
  prior: z.string().nullable().describe('The version that it was compared with.'),
  spec_kind: specKind.nullable(),
  scores: z.record(z.enum([...DIMENSIONS, 'weighted']), score.nullable()),
  threshold: score,
  verdict: z.enum(['pass', 'revise', 'block']),
  findings: z.array(
    z.strictObject({
      dimension,
      severity,
      issue: z.string(),
      fix: z.string(),
      rule: z.string(),
      file: z.string().describe('In a split PRD, the part that holds the finding.'),
      line: z.int().positive(),
      column: z.int().positive(),
    }),
  ),
  not_checked: z.array(z.strictObject({ dimension, check: z.string(), needs: z.string() })),
  ids: z.array(z.string()).describe('Every id that the PRD defines, in order.'),
  requirements_read: z
    .int()
    .nonnegative()
    .describe('With an id or without, withdrawn ones included.'),
  requirements: z.array(
    z.strictObject({
      id: z.string().nullable().describe('Its id or its name, if it has one.'),
      file: z.string(),
      line: z.int().positive(),
      withdrawn: z.boolean(),
    }),
  ),
});

export type ScoreReport = z.infer<typeof scoreReportSchema>;

export function buildScoreReport({
  context,
  scores,
  weighted,
  verdict,
  findings,
  notChecked,
}: PrdReview): ScoreReport {
  const { prd, update, prior, threshold } = context;
  const requirements = requirementsOf(prd).map((requirement) => {
    const location = prd.file.locate(requirement);
    return {
      id: requirement.name ?? null,
      file: location.path,
      line: lineNumber(location),
      withdrawn: requirement.isWithdrawn,
    };
  });
  return {
    file: prd.file.path,
    template: prd.template.name,
    mode: update ? 'update' : 'creation',
    prior: (update && prior?.name) ?? null,
    spec_kind: context.specKind ?? null,
    scores: { ...scores, weighted },
    threshold,
    verdict,
    findings: findings.map((finding) => ({
      dimension: finding.dimension,
      severity: SEVERITY_NAMES[finding.severity],
      issue: finding.message,
      fix: finding.remedy,
      rule: finding.rule,
      file: finding.location.path,
      line: lineNumber(finding.location),
      column: finding.location.range.start.character + 1,
    })),
    not_checked: [...notChecked],
    ids: prd.items.map(({ id }) => id),
    requirements_read: requirements.length,
    requirements,
  };
}
