import * as z from 'zod';

export const SIGNAL_KINDS = ['insights_signal', 'ghi_occurrence', 'feature_unblocking'] as const;
export type SignalKind = (typeof SIGNAL_KINDS)[number];

/** A blocked feature is the most tangible evidence, so it weighs the most. */
export const WEIGHTS: Readonly<Record<SignalKind, number>> = {
  insights_signal: 3,
  ghi_occurrence: 2,
  feature_unblocking: 5,
};

// The schemas are strict, so that a ranking holds only counts and never prose.

export const evidenceRefSchema = z
  .strictObject({
    dimension: z.enum(SIGNAL_KINDS),
    source: z
      .string()
      .min(1)
      .describe('The file or folder that was counted, relative to the root.'),
    weight: z.int().min(1),
    count: z.int().min(0),
    weighted: z.int().min(0).describe('weight × count'),
  })
  .refine(({ weight, count, weighted }) => weighted === weight * count, {
    path: ['weighted'],
    error: 'expected weight × count',
  })
  .readonly();

export const rankEntrySchema = z
  .strictObject({
    id: z.string().describe('The short id of a foundation ADR.'),
    priority_score: z.int().min(0),
    evidence: z.array(evidenceRefSchema).min(1).readonly(),
  })
  .readonly();

export type EvidenceRef = z.infer<typeof evidenceRefSchema>;
export type RankEntry = z.infer<typeof rankEntrySchema>;
