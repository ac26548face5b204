import * as z from 'zod';
import type { Counts } from '../findings/engine';
import type { Severity } from '../findings/finding';
import { findingSchema, toPlainFinding } from '../findings/output';
import { count } from '../text/wording';
import type { CheckRun } from './check';
import { COUNTED_KINDS } from './rules';

const SPEC_KINDS = COUNTED_KINDS.filter(({ isSpec }) => isSpec);

const amount = z.int().nonnegative();

/** The result of `check --format json`. */
export const checkReportSchema = z.strictObject({
  checked: z.strictObject(Object.fromEntries(COUNTED_KINDS.map(({ key }) => [key, amount]))),
  findings: z.array(findingSchema),
  suppressed: amount.describe('Findings that comments suppress.'),
  baselined: amount.describe('Findings that the baseline records.'),
  skipped: z.array(z.string()).describe('The named paths in which no file was checked.'),
});

export type CheckReport = z.infer<typeof checkReportSchema>;

export function buildCheckReport({
  checked,
  findings,
  suppressed,
  baselined,
  skipped = [],
}: CheckRun): CheckReport {
  return {
    checked,
    findings: findings.map(toPlainFinding),
    suppressed: suppressed.length,
    baselined: baselined.length,
    skipped: [...skipped],
  };
}

/** What was checked, and what was found. */
export function summarize(run: CheckRun): string {
  const { checked, skipped = [], checkedNothing } = run;
  if (!hasSpecs(checked) && skipped.length === 0)
    return `Nothing was checked: no ${specNouns('s')} were found.`;
  return [...explainSkipped(run), checkedNothing ? 'Nothing was checked.' : tallyOf(run)].join(
    '\n',
  );
}

/** One sentence for each named path in which no file was checked. */
export function explainSkipped({ skipped = [] }: CheckRun): string[] {
  return skipped.map(
    (path) =>
      `${path} was not checked: no ${specNouns('')} was recognised there. If it holds one, list it under "paths" in specwarden.json.`,
  );
}

function specNouns(ending: string): string {
  const nouns = SPEC_KINDS.map(({ noun }) => noun + ending);
  return `${nouns.slice(0, -1).join(', ')} or ${nouns.at(-1)}`;
}

function tallyOf({ checked, findings, suppressed, baselined }: CheckRun): string {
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
