import type { TriageContext } from '../context';
import { formatDays, type Days } from '../days';
import type { IssueRow } from '../documents/issueTable';
import { isCovered, twinsOf } from '../duplicates';
import { isOversize } from '../scales';
import { daysOf } from '../sprint';

export interface Choice {
  /** In order of priority. */
  readonly chosen: readonly IssueRow[];
  /** Every other issue, with the reason. */
  readonly leftOut: ReadonlyMap<IssueRow, string>;
  /** Issues that cannot be planned, because their priority or effort is unknown. */
  readonly unrated: readonly IssueRow[];
}

/**
 * Takes every P0, and then what fits in the days that the P0s leave, by priority. While a P1 is
 * left out, no P2 or P3 comes in.
 */
export function chooseIssues(
  { issues, index, duplicates }: TriageContext,
  effective: Days,
): Choice {
  const chosen = new Set<IssueRow>();
  const leftOut = new Map<IssueRow, string>();
  const unrated: IssueRow[] = [];
  let free = effective;
  let isP1LeftOut = false;

  function sameWorkAs(issue: IssueRow): string | undefined {
    if (!isCovered(duplicates, issue, (other) => chosen.has(other))) return undefined;
    const twins = twinsOf(duplicates, issue);
    const twin = twins.find((each) => chosen.has(each)) ?? twins[0];
    return twin ? `the same work as ${index.referenceTo(twin)}` : 'marked as a duplicate';
  }
  function obstacleTo(issue: IssueRow): string | undefined {
    if (issue.priority === 0) return undefined;
    if (isP1LeftOut && issue.priority !== 1) return 'a P1 comes first';
    const cost = daysOf([issue]);
    return cost > free
      ? `needs ${formatDays(cost)}, with ${formatDays(Math.max(0, free))} left`
      : undefined;
  }

  // An original comes before the duplicates of its own priority, which it then covers.
  const rankOf = (issue: IssueRow): number =>
    (issue.priority ?? 4) +
    (duplicates.originals.get(issue)?.priority === issue.priority ? 0.5 : 0);
  for (const issue of issues.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const excuse = isOversize(issue.effort) ? 'must be split' : sameWorkAs(issue);
    const reason = excuse ?? obstacleTo(issue);
    if (excuse === undefined && (issue.priority === undefined || !issue.effort))
      unrated.push(issue);
    else if (reason === undefined) {
      chosen.add(issue);
      free -= daysOf([issue]);
    } else {
      leftOut.set(issue, reason);
      isP1LeftOut ||= excuse === undefined && issue.priority === 1;
    }
  }
  return { chosen: [...chosen], leftOut, unrated };
}
