import type { Closing } from '../../../evidence/closing';
import { DAY, measureGap, utcDay } from '../../../evidence/gap';
import type { Origin } from '../../../evidence/origin';
import type { CommitGraph } from '../../../history/commitGraph';
import { count, dayOf } from '../../../text/wording';
import type { Thresholds } from '../thresholds';

/** Says what would clear a flagged tag: a rewrite outside the window of each of these closings. */
export function describeRemedy(
  { isBeingRewritten }: Origin,
  closings: readonly Closing[],
  { max_covers_backfill_commits: maxCommits, max_covers_backfill_days: maxDays }: Thresholds,
  graph: CommitGraph,
  now: number,
): string {
  const firstDay = Math.max(...closings.map(({ time }) => utcDay(time))) + maxDays + 1;
  const nearest = Math.min(
    ...closings.map((each) => measureGap(undefined, each, graph, now).commits),
  );
  const commitsToWait = Math.max(0, maxCommits + 1 - nearest);
  if (isBeingRewritten && commitsToWait === 0 && utcDay(now) >= firstDay)
    return 'The test has been rewritten, so only the commit is missing.';

  const action = isBeingRewritten
    ? 'commit the rewritten test'
    : "rewrite the test's checks to match the REQ, and commit that";
  const wait = commitsToWait > 0 ? `, after ${count(commitsToWait, 'more commit')}` : '';
  return `To clear it, ${action} on or after ${dayOf(firstDay * DAY)} (UTC)${wait}.`;
}
