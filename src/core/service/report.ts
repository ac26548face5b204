import * as z from 'zod';
import type { Counts } from '../findings/engine';
import type { Severity } from '../findings/finding';
import { findingSchema, toPlainFinding } from '../findings/output';
import { count } from '../text/wording';
import type { CheckResult } from './check';

const amount = z.int().nonnegative();

/** The result of `check --format json`. */
export const checkReportSchema = z.strictObject({
  checked: z.strictObject({
    adr: amount,
    obpi: amount,
    prd: amount,
    triage: amount,
    tests: amount,
  }),
  findings: z.array(findingSchema),
  suppressed: amount.describe('Findings that comments suppress.'),
  baselined: amount.describe('Findings that the baseline records.'),
});

export type CheckReport = z.infer<typeof checkReportSchema>;

export function buildCheckReport({
  checked,
  findings,
  suppressed,
  baselined,
}: CheckResult): CheckReport {
  return {
    checked,
    findings: findings.map(toPlainFinding),
    suppressed: suppressed.length,
    baselined: baselined.length,
  };
}

/** What was checked, and what was found. */
export function summarize({ checked, findings, suppressed, baselined }: CheckResult): string {
  if (!hasSpecs(checked))
    return 'Nothing was checked: no ADRs, briefs, PRDs or triage reports were found.';
  const found = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const subjects = [
    count(checked.adr, 'ADR'),
    count(checked.obpi, 'brief'),
    count(checked.prd, 'PRD'),
    count(checked.triage, 'triage report'),
    count(checked.tests, 'test file'),
  ].filter((subject) => !subject.startsWith('0 '));
  const tally = [
    count(found('error'), 'error'),
    count(found('warning'), 'warning'),
    count(found('info'), 'note'),
    ...(suppressed.length > 0 ? [`${suppressed.length} suppressed`] : []),
    ...(baselined.length > 0 ? [`${baselined.length} in the baseline`] : []),
  ];
  return `Checked ${subjects.join(', ')}: ${tally.join(', ')}.`;
}

export function hasSpecs({ adr, obpi, prd, triage }: Counts): boolean {
  return adr + obpi + prd + triage > 0;
}
