import * as z from 'zod';
import type { Counts } from '../findings/engine';
import type { Severity } from '../findings/finding';
import { lineNumber } from '../text/position';
import { count } from '../text/wording';
import type { CheckResult } from './check';

const amount = z.int().nonnegative();
const fromOne = z.int().positive();

/** The result of `check --format json`. */
export const checkReportSchema = z.strictObject({
  checked: z.strictObject({
    adr: amount,
    obpi: amount,
    prd: amount,
    triage: amount,
    tests: amount,
  }),
  findings: z.array(
    z.strictObject({
      rule: z.string(),
      severity: z.enum(['error', 'warning', 'info']),
      file: z.string(),
      line: fromOne,
      column: fromOne,
      message: z.string(),
    }),
  ),
});

export type CheckReport = z.infer<typeof checkReportSchema>;

export function buildCheckReport({ checked, findings }: CheckResult): CheckReport {
  return {
    checked,
    findings: findings.map(({ rule, severity, location, message }) => ({
      rule,
      severity,
      file: location.path,
      line: lineNumber(location),
      column: location.range.start.character + 1,
      message,
    })),
  };
}

export function formatCheckReport(result: CheckResult): string {
  const lines = buildCheckReport(result).findings.map(
    ({ file, line, column, severity, message, rule }) =>
      `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`,
  );
  return [...lines, ...(lines.length > 0 ? [''] : []), summarize(result), ''].join('\n');
}

/** What was checked, and what was found. */
export function summarize({ checked, findings }: CheckResult): string {
  if (!hasSpecs(checked)) return 'Nothing was checked: no ADRs, briefs or PRDs were found.';
  const found = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const subjects = [
    count(checked.adr, 'ADR'),
    count(checked.obpi, 'brief'),
    count(checked.prd, 'PRD'),
    count(checked.tests, 'test file'),
  ].filter((subject) => !subject.startsWith('0 '));
  const tally = [
    count(found('error'), 'error'),
    count(found('warning'), 'warning'),
    count(found('info'), 'note'),
  ];
  return `Checked ${subjects.join(', ')}: ${tally.join(', ')}.`;
}

export function hasSpecs({ adr, obpi, prd, triage }: Counts): boolean {
  return adr + obpi + prd + triage > 0;
}
