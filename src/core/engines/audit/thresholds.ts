import * as z from 'zod';
import starter from '../../../../data/audit_thresholds.json';
import type { Gap } from '../../evidence/gap';
import type { NewFile } from '../../findings/finding';
import { memoize } from '../../memoize';
import type { Project } from '../../project/project';
import { readJson, toJson } from '../../text/json';
import { startOfFile } from '../../text/position';
import type { Problem } from '../../text/problem';
import type { SourceFile } from '../../text/sourceFile';

const gap = z.int({ error: 'expected a whole number, 0 or more' }).nonnegative();

export const thresholdsSchema = z
  .strictObject({
    max_covers_backfill_commits: gap.describe(
      'A tag this many commits from its receipt, or fewer, is in the window.',
    ),
    max_covers_backfill_days: gap.describe(
      'A tag this many days from its receipt, or fewer, is in the window.',
    ),
  })
  .readonly();

export type Thresholds = z.infer<typeof thresholdsSchema>;

export interface ThresholdsReading {
  /** Undefined if the file is missing or has any fault. There are no default values. */
  readonly thresholds: Thresholds | undefined;
  readonly isMissing: boolean;
  readonly problems: readonly Problem[];
}

const readThresholds = memoize((file: SourceFile) => readJson(file, thresholdsSchema));

export const thresholdsOf = memoize((project: Project): ThresholdsReading => {
  const path = project.config().paths.thresholds;
  const file = project.file(path);
  if (file) {
    const { value, problems } = readThresholds(file);
    return { thresholds: problems.length === 0 ? value : undefined, isMissing: false, problems };
  }
  const unreadable = project.unreadable().filter(({ location }) => location.path === path);
  if (unreadable.length > 0)
    return { thresholds: undefined, isMissing: false, problems: unreadable };

  const message =
    `The thresholds file ${path} is missing, so no @covers tag was checked for backfill. ` +
    'Create it with Create Thresholds File, or with "specwarden init".';
  const problems = [{ location: startOfFile(path), message }];
  return { thresholds: undefined, isMissing: true, problems };
});

/** The file that `init` and the quick fix write. It is never read as a default. */
export function starterThresholds(project: Project): NewFile {
  return { path: project.config().paths.thresholds, text: toJson(starter) };
}

export function isInWindow(gap: Gap, thresholds: Thresholds): boolean {
  return (
    gap.commits <= thresholds.max_covers_backfill_commits ||
    gap.days <= thresholds.max_covers_backfill_days
  );
}
