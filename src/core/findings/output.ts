import * as z from 'zod';
import { lineNumber } from '../text/position';
import type { Finding } from './finding';

/** A finding as every JSON output gives it. */
export const findingSchema = z.strictObject({
  rule: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  file: z.string(),
  line: z.int().positive(),
  column: z.int().positive(),
  message: z.string(),
});

export type PlainFinding = z.infer<typeof findingSchema>;

export function toPlainFinding({ rule, severity, location, message }: Finding): PlainFinding {
  return {
    rule,
    severity,
    file: location.path,
    line: lineNumber(location),
    column: location.range.start.character + 1,
    message,
  };
}

export function formatFinding({
  file,
  line,
  column,
  severity,
  message,
  rule,
}: PlainFinding): string {
  return `${file}:${line}:${column}: ${severity}: ${message} [${rule}]`;
}
