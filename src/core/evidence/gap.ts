import type { CommitGraph } from '../history/commitGraph';
import type { Commit } from '../project/ports';
import { count } from '../text/wording';

/** How far a change lies from a claim. Both figures are distances, so never negative. */
export interface Gap {
  readonly commits: number;
  /** Between UTC calendar dates, so that the time of day and the zone play no part. */
  readonly days: number;
  readonly direction: 'before' | 'same' | 'after';
}

export const DAY = 24 * 60 * 60 * 1000;

export function utcDay(time: number): number {
  return Math.floor(time / DAY);
}

/** Uncommitted work is measured as the commit that it would be if it were made `now`. */
export function measureGap(
  commit: Commit | undefined,
  closing: { readonly commit: Commit; readonly time: number },
  graph: CommitGraph,
  now: number,
): Gap {
  const divergence = graph.diverge(commit ?? graph.head, closing.commit);
  const ahead = divergence.ahead + (commit ? 0 : 1);
  const time = commit?.authorTime ?? now;
  // On two branches neither commit follows the other, and only the clock can tell.
  const isAfter = ahead > 0 && (divergence.behind === 0 || time > closing.time);
  const commits = ahead + divergence.behind;
  return {
    commits,
    days: Math.abs(utcDay(time) - utcDay(closing.time)),
    direction: commits === 0 ? 'same' : isAfter ? 'after' : 'before',
  };
}

/** The start of a phrase that ends in "the receipt". */
export function describeGap({ commits, days, direction }: Gap): string {
  if (direction !== 'same')
    return `${count(commits, 'commit')} and ${count(days, 'day')} ${direction}`;
  return days === 0
    ? 'in the same commit as'
    : `${count(days, 'day')} from, and in the same commit as,`;
}
