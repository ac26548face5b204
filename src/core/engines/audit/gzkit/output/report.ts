import * as z from 'zod';
import { RESULT_STATES } from '../../../../evidence/results/testResults';
import { findingSchema } from '../../../../findings/output';

const amount = z.int().nonnegative();

const tally = {
  total_reqs: amount,
  covered_reqs: amount,
  uncovered_reqs: amount,
  coverage_percent: z.number().min(0).max(100),
};

const obpiFinding = z.strictObject({
  id: z.string().nullable(),
  file: z.string().optional(),
  issue: z.string(),
  frontmatter_status: z.string().nullable().optional(),
  brief_status: z.string().nullable().optional(),
});

const coverageSeverity = z.enum(['advisory', 'blocking']);
const coverageFinding = z.strictObject({
  id: z.string(),
  issue: z.string(),
  severity: coverageSeverity,
});
const kindedCoverageFinding = coverageFinding.extend({ kind: z.string() });

const measuredTag = z.strictObject({
  req_id: z.string(),
  file: z.string(),
  line: z.int().positive(),
  introducing_commit_sha: z.string().describe('Seven characters, or "uncommitted".'),
  closing_receipt_id: z.string(),
  gap_commits: amount,
  gap_days: amount,
  direction: z.enum(['before', 'same', 'after']).describe('Where the tag lies from the receipt.'),
});
const flaggedTag = measuredTag.extend({
  severity: z.enum(['warning', 'blocking']),
  remedy: z.string().describe('What would clear the tag.'),
});

const gateReportSchema = z.strictObject({
  adr: z.string(),
  passed: z
    .boolean()
    .describe('Completion, evidence, coverage and test results. Tags affect only the exit code.'),
  checked_obpis: z.array(z.string()),
  complete_obpis: z.array(z.string()),
  findings: z.array(obpiFinding),
  coverage: z.strictObject({
    ...tally,
    by_obpi: z.array(z.strictObject({ obpi: z.string(), ...tally })),
    uncovered: z.array(z.strictObject({ req_id: z.string(), severity: coverageSeverity })),
  }),
  coverage_findings: z.array(coverageFinding),
  coverage_blocking: z.array(coverageFinding),
  coverage_advisory: z.array(coverageFinding),
  coverage_advisory_behavior: z.array(kindedCoverageFinding),
  coverage_advisory_exempt: z.array(kindedCoverageFinding),
  covers_backfill_findings: z.array(flaggedTag),
  covers_backfill_unresolvable: z.array(z.string()),
  covers_late_findings: z.array(flaggedTag),
  covers_backfill_excused: z.array(measuredTag.extend({ reason: z.string(), detail: z.string() })),
  covers_backfill_cleared: z.array(measuredTag.extend({ rewriting_commit_sha: z.string() })),
  covers_tags: amount.describe('How many tags name the REQs of this ADR.'),
  input_problems: z.array(
    z.strictObject({ file: z.string(), line: z.int().positive(), message: z.string() }),
  ),
});

const adrState = z.enum(['failed', 'unchecked', 'known-faults', 'in-progress', 'warned', 'passed']);

/** The result of `adr audit-check --json` for one ADR. */
export const auditReportSchema = gateReportSchema.extend({
  verdict: z
    .strictObject({ state: adrState, summary: z.string(), exit_code: z.literal([0, 1, 2, 3]) })
    .describe('The whole verdict, as the editor shows it.'),
  test_results: z.strictObject({
    reports: z.array(z.string()).describe('With none, the tests were not run and none is listed.'),
    tests: z.array(
      z.strictObject({
        req_id: z.string(),
        id: z.string(),
        file: z.string(),
        line: z.int().positive(),
        result: z.enum(RESULT_STATES),
        result_detail: z.string().optional(),
      }),
    ),
  }),
  problems: z.array(findingSchema).describe('The errors and warnings of `check` about this ADR.'),
});

export type AdrState = z.infer<typeof adrState>;
/** The part of a report that needs no findings. */
export type GateReport = z.infer<typeof gateReportSchema>;
export type AuditReport = z.infer<typeof auditReportSchema>;
export type MeasuredTag = z.infer<typeof measuredTag>;
export type Tally = z.infer<z.ZodObject<typeof tally>>;
