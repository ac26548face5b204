import * as z from 'zod';
import { recordOf } from '../../../collections';
import { answersOf, noticeOf, QUESTIONS, type Question } from '../answers';
import type { Dossier } from '../dossier';
import { EXIT_CODES, type ExitReason, type NoDossier } from '../outcome';
import { TIER_NAMES } from '../tierInfo';
import { asCode } from '../wording';
import type { Rendered } from './render';

const cell = z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())]);

const QUESTION_KEYS = Object.keys(QUESTIONS) as Question[];

const answer = z.strictObject({
  summary: z.string(),
  items: z.array(z.string()),
  note: z.string().optional(),
  commands: z.array(z.string()).optional(),
  tiers: z.array(z.enum(TIER_NAMES)).describe('The tiers that it rests on.'),
});

const tests = z.strictObject({
  named: z
    .array(
      z.strictObject({
        symbol: z.string(),
        depth: z.int(),
        direct: z.boolean(),
        path: z.string(),
        line: z.int(),
      }),
    )
    .describe('Every test that calls the target, and the likeliest of those that reach it.'),
  files: z.array(z.strictObject({ path: z.string(), why: z.string() })).describe('The safe set.'),
});

/** The result of `dossier generate --json` and `dossier splice-overlay --json`. */
export const dossierReportSchema = z.strictObject({
  exit_reason: z.enum(Object.keys(EXIT_CODES) as ExitReason[]),
  package_path: z.string().nullable(),
  overlay_prompt_path: z.string().optional(),
  overlay_applied: z.boolean().optional(),
  message: z.string().optional().describe('Why nothing was written.'),
  candidates: z.array(z.string()).optional().describe('Targets that may have been meant.'),
  target: z.strictObject({ kind: z.string(), name: z.string() }).optional(),
  head: z.string().nullable().optional(),
  dirty: z.boolean().optional(),
  notice: z.string().optional().describe('Set when the target has no symbols.'),
  answers: z.record(z.enum(QUESTION_KEYS), answer).optional().describe('Their text is markdown.'),
  tests: tests.optional(),
  objective_symbols: z.array(z.string()),
  tiers: z.partialRecord(
    z.enum(TIER_NAMES),
    z.strictObject({
      rows: z.array(z.record(z.string(), cell)),
      dark: z.boolean(),
      dark_reason: z.string().optional(),
      verdict: z.string().min(1),
    }),
  ),
});

export type DossierReport = z.infer<typeof dossierReportSchema>;

export function buildDossierReport(
  dossier: Dossier,
  { verdicts }: Rendered,
  written: Pick<DossierReport, 'package_path' | 'overlay_prompt_path' | 'overlay_applied'>,
): DossierReport {
  const [notice, answers] = [noticeOf(dossier), answersOf(dossier, asCode)];
  return {
    exit_reason: dossier.exitReason,
    ...written,
    target: dossier.target,
    head: dossier.head,
    dirty: dossier.isDirty,
    ...(notice && { notice }),
    answers: recordOf(QUESTION_KEYS, (question) => {
      const { summary, items, note, commands, tiers } = answers[question];
      return {
        summary,
        items: [...items],
        ...(note && { note }),
        ...(commands && { commands: [...commands] }),
        tiers: [...tiers],
      };
    }),
    tests: {
      named: [...dossier.tests.named],
      files: dossier.tests.files.map(({ path, why }) => ({ path, why })),
    },
    objective_symbols: [...dossier.objectiveSymbols],
    tiers: recordOf(TIER_NAMES, (name) => {
      const { rows, dark } = dossier.tiers[name];
      return {
        rows: [...rows],
        dark: dark !== false,
        ...(dark && { dark_reason: dark }),
        verdict: verdicts[name],
      };
    }),
  };
}

export function buildFailureReport({ reason, message, candidates }: NoDossier): DossierReport {
  return {
    exit_reason: reason,
    package_path: null,
    message,
    candidates: [...candidates],
    objective_symbols: [],
    tiers: {},
  };
}
