/** Which triaged issues are the same work as another. */

import type { DuplicateMark } from './documents/duplicates';
import type { IssueRow } from './documents/issueTable';
import type { IssueIndex } from './issueIndex';

export interface Duplicates {
  /** Issues that are marked as duplicates. Advice to merge is no such mark. */
  readonly marked: ReadonlySet<IssueRow>;
  /** Each issue that is a duplicate or is merged, and the triaged issue that has its work, if any. */
  readonly originals: ReadonlyMap<IssueRow, IssueRow | undefined>;
}

export function duplicatesOf(marks: readonly DuplicateMark[], index: IssueIndex): Duplicates {
  const marked = new Set<IssueRow>();
  const next = new Map<IssueRow, IssueRow | undefined>();
  const endOfChain = (issue: IssueRow): IssueRow => {
    let end = issue;
    for (let step = next.get(end); step; step = next.get(end)) end = step;
    return end;
  };
  for (const mark of marks) {
    const [issue, original] = [index.find(mark.issue), mark.original && index.find(mark.original)];
    // Issues cannot excuse themselves, nor each other: one of a circle keeps the work.
    if (!issue || (original && endOfChain(original) === issue)) continue;
    if (!mark.isMerge) marked.add(issue);
    if (next.get(issue) === undefined) next.set(issue, original);
  }
  const originals = [...next].map(
    ([issue, original]) => [issue, original && endOfChain(original)] as const,
  );
  return { marked, originals: new Map(originals) };
}

/** Whether an issue needs no seat of its own, given the issues that have one. */
export function isCovered(
  duplicates: Duplicates,
  issue: IssueRow,
  isSeated: (issue: IssueRow) => boolean,
): boolean {
  const isP0 = issue.priority === 0;
  if (twinsOf(duplicates, issue).some((twin) => isSeated(twin) && (!isP0 || twin.priority === 0)))
    return true;
  // The work must not lose its urgency by moving to another issue.
  const { originals } = duplicates;
  return (
    !isP0 &&
    originals.has(issue) &&
    (originals.get(issue)?.priority ?? 0) <= (issue.priority ?? Infinity)
  );
}

/** The issue's original, or else the issues that it is the original of. */
export function twinsOf({ originals }: Duplicates, issue: IssueRow): IssueRow[] {
  const original = originals.get(issue);
  return original
    ? [original]
    : [...originals.keys()].filter((other) => originals.get(other) === issue);
}
