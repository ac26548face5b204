import * as z from 'zod';
import { BEARINGS, EVIDENCE_KINDS, type Evidence } from '../evidence/judgedClaim';
import { lineNumber } from '../text/position';

/** A piece of evidence as every JSON output gives it. */
export const evidenceSchema = z.strictObject({
  kind: z.enum(EVIDENCE_KINDS),
  bearing: z.enum(BEARINGS),
  message: z.string(),
  file: z.string().optional(),
  line: z.int().positive().optional(),
  commit: z.string().optional(),
  rule: z.string().optional().describe('The rule that reports a contradiction.'),
});

export function toPlainEvidence({ location, ...rest }: Evidence): z.infer<typeof evidenceSchema> {
  return { ...rest, ...(location && { file: location.path, line: lineNumber(location) }) };
}
