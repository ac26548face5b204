import * as z from 'zod';
import type { Counts } from '../findings/engine';
import type { Severity } from '../findings/finding';
import { findingSchema, toPlainFinding } from '../findings/output';
import { count } from '../text/wording';
import type { CheckResult } from './check';
import { COUNTED_KINDS } from './rules';

const SPEC_KINDS = COUNTED_KINDS.filter(({ isSpec }) => isSpec);

const amount = z.int().nonnegative();

/** The result of `check --format json`. */
export const checkReportSchema = z.strictObject({
  checked: z.strictObject(Object.fromEntries(COUNTED_KINDS.map(({ key }) => [key, amount]))),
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
  if (!hasSpecs(checked)) {
    const nouns = SPEC_KINDS.map(({ noun }) => `${noun}s`);
    return `Nothing was checked: no ${nouns.slice(0, -1).join(', ')} or ${nouns.at(-1)} were found.`;
  }
  const found = (severity: Severity): number =>
    findings.filter((finding) => finding.severity === severity).length;
  const subjects = COUNTED_KINDS.filter(({ key }) => checked[key]).map(({ key, noun }) =>
    count(checked[key] ?? 0, noun),
  );
  const tally = [
    count(found('error'), 'error'),
    count(found('warning'), 'warning'),
    count(found('info'), 'note'),
    ...(suppressed.length > 0 ? [`${suppressed.length} suppressed`] : []),
    ...(baselined.length > 0 ? [`${baselined.length} in the baseline`] : []),
  ];
  return `Checked ${subjects.join(', ')}: ${tally.join(', ')}.`;
}

export function hasSpecs(checked: Counts): boolean {
  return SPEC_KINDS.some(({ key }) => (checked[key] ?? 0) > 0);
}
