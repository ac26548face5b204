import * as z from 'zod';
import { recordOf } from '../../../collections';
import type { Dossier } from '../dossier';
import { EXIT_CODES, type ExitReason, type NoDossier } from '../outcome';
import { TIER_NAMES } from '../tiers';
import type { Rendered } from './render';

const cell = z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())]);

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
  return {
    exit_reason: dossier.exitReason,
    ...written,
    target: dossier.target,
    head: dossier.head,
    dirty: dossier.isDirty,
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
