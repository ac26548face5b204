import * as z from 'zod';
import { memoize } from '../memoize';
import type { Project } from '../project/project';
import { readJson, toJson, versionOne } from '../text/json';
import { compareText } from '../text/order';
import type { Problem } from '../text/problem';
import type { SourceFile } from '../text/sourceFile';
import type { Finding } from './finding';
import { asKnown, type KnownFinding } from './identity';

export const BASELINE_FILE = 'specwarden-baseline.json';

export const baselineSchema = z.object({
  version: versionOne,
  findings: z.array(
    z.object({
      file: z.string(),
      rule: z.string(),
      id: z.string(),
      message: z.string().optional().describe('Only for people to read.'),
    }),
  ),
});

export interface Baseline {
  readonly known: readonly KnownFinding[];
  readonly problems: readonly Problem[];
}

const readBaseline = memoize((file: SourceFile): Baseline => {
  const { value, problems } = readJson(file, baselineSchema);
  return {
    known: problems.length === 0 ? (value?.findings ?? []) : [],
    problems: problems.slice(0, 1),
  };
});

export function baselineOf(project: Project): Baseline {
  const file = project.file(BASELINE_FILE);
  return file ? readBaseline(file) : { known: [], problems: [] };
}

/** The order does not depend on line numbers, so that rewriting the file gives a small diff. */
export function baselineText(project: Project, findings: readonly Finding[]): string {
  const entries = findings
    .map((finding) => ({
      ...asKnown(project, finding),
      message: finding.message.split(/(?<=\.) /, 1)[0],
    }))
    .sort(
      (a, b) =>
        compareText(a.file, b.file) || compareText(a.rule, b.rule) || compareText(a.id, b.id),
    );
  return toJson({ version: 1, findings: entries });
}
