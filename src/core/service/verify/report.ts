import * as z from 'zod';
import { CLAIM_KINDS, CLAIM_STATES } from '../../evidence/judgedClaim';
import { findingSchema, toPlainFinding } from '../../findings/output';
import { memoize } from '../../memoize';
import { lineNumber } from '../../text/position';
import { evidenceSchema, toPlainEvidence } from '../plainEvidence';
import { nextStepsOf, summaryOf, verdictOf, VERDICTS } from './verdict';
import type { Verification } from './verification';

const line = z.int().positive();
const amount = z.int().nonnegative();

/** The result of `verify --format json`. */
export const verifyReportSchema = z.strictObject({
  verdict: z.enum(VERDICTS).describe('"clear" says that nothing contradicts it. No test was run.'),
  summary: z.string(),
  next_steps: z.array(z.string()),
  base: z.string().nullable().describe('A commit. Null before the first commit.'),
  head: z.string().nullable().describe('A commit. Null for the working tree.'),
  changed_files: amount,
  claims: z.array(
    z.strictObject({
      kind: z.enum(CLAIM_KINDS),
      file: z.string(),
      line,
      title: z.string(),
      state: z.enum(CLAIM_STATES),
      evidence: z.array(evidenceSchema),
    }),
  ),
  findings: z.array(findingSchema).describe('An error blocks.'),
  suppressed: amount.describe('Findings that comments suppress.'),
  tests_to_run: z
    .array(
      z.strictObject({
        file: z.string(),
        name: z.string().optional(),
        line: line.optional(),
        why: z.string(),
      }),
    )
    .describe('The direct tests, each with a name, and then every file that may be affected.'),
  all_tests_because: z.string().nullable().describe('Why no smaller set of tests is safe.'),
  test_files: amount.describe('How many the project has.'),
  commands: z.array(z.string()).describe('They run all of tests_to_run, from the root.'),
  specs: z.array(z.strictObject({ id: z.string(), file: z.string(), line, why: z.string() })),
  not_checked: z.array(z.strictObject({ check: z.string(), needs: z.string() })),
});

export type VerifyReport = z.infer<typeof verifyReportSchema>;

export const buildVerifyReport = memoize((verification: Verification): VerifyReport => {
  const { base, head, change, claims, findings, selection, specs } = verification;
  return {
    verdict: verdictOf(verification),
    summary: summaryOf(verification),
    next_steps: nextStepsOf(verification),
    base: base ?? null,
    head: head ?? null,
    changed_files: change.files.length,
    claims: claims.map(({ kind, location, title, state, evidence }) => ({
      kind,
      file: location.path,
      line: lineNumber(location),
      title,
      state,
      evidence: evidence.map(toPlainEvidence),
    })),
    findings: findings.map(toPlainFinding),
    suppressed: verification.suppressed.length,
    tests_to_run: [
      ...selection.direct.map(({ path, names, line, why }) => ({
        file: path,
        name: names.join(' › '),
        line,
        why,
      })),
      ...selection.files.map(({ path, why }) => ({ file: path, why })),
    ],
    all_tests_because: selection.allBecause ?? null,
    test_files: selection.testFileCount,
    commands: selection.commands.map(({ command }) => command),
    specs: specs.map(({ id, path, line, why }) => ({ id, file: path, line, why })),
    not_checked: [...verification.notChecked],
  };
});
