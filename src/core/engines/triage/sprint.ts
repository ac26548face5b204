/** A sprint's totals, computed from its rows. Totals that the proposal states are ignored. */

import { only, sum, uniqueBy } from '../../collections';
import { effectiveCapacity, type Days } from './days';
import type { Capacity } from './documents/capacity';
import { nameOf } from './documents/issueRef';
import type { IssueRow } from './documents/issueTable';
import { isMarkedExcluded, type Proposal } from './documents/proposal';
import type { IssueIndex } from './issueIndex';
import { isOversize, type Effort, type Priority } from './scales';

/**
 * An issue in the sprint. Where report and proposal differ, it has the larger effort and the
 * less urgent priority, so that a proposal cannot make itself fit.
 */
export interface SprintIssue {
  readonly row: IssueRow;
  /** The same issue's row in the report. */
  readonly triaged: IssueRow | undefined;
  readonly priority: Priority | undefined;
  readonly effort: Effort | undefined;
}

export interface Sprint {
  readonly proposal: Proposal;
  readonly seats: readonly SprintIssue[];
  /** Triaged issues that are not in the sprint. The proposal's own list of them is ignored. */
  readonly excluded: readonly IssueRow[];
  readonly total: Days;
  /** The total without P0s, which may exceed the capacity. */
  readonly load: Days;
  readonly effective: Days | undefined;
}

export function sprintOf(
  proposal: Proposal,
  index: IssueIndex,
  capacity: Capacity | undefined,
): Sprint {
  const rows = proposal.tables
    .flatMap((table) => table.rows)
    .filter((row) => !isMarkedExcluded(row));
  const seats = uniqueBy(
    [...index.join(rows)].map(([row, candidates]) => sprintIssueOf(row, only(candidates))),
    ({ row, triaged }) => triaged ?? nameOf({ ...row, isImplied: false }),
  );
  const inSprint = new Set(seats.map(({ triaged }) => triaged));
  return {
    proposal,
    seats,
    excluded: index.issues.filter((issue) => !inSprint.has(issue)),
    total: daysOf(seats),
    load: daysOf(seats.filter(({ priority }) => priority !== 0)),
    effective: capacity && effectiveCapacity(capacity.teamDays),
  };
}

function sprintIssueOf(row: IssueRow, triaged: IssueRow | undefined): SprintIssue {
  const cost = (effort: Effort | undefined): number =>
    isOversize(effort) ? Infinity : (effort?.days ?? -1);
  const isUnderstated = cost(triaged?.effort) > cost(row.effort);
  const isInflated = (triaged?.priority ?? -1) > (row.priority ?? -1);
  return {
    row,
    triaged,
    priority: isInflated ? triaged?.priority : row.priority,
    effort: isUnderstated ? triaged?.effort : row.effort,
  };
}

export function daysOf(items: readonly { readonly effort: Effort | undefined }[]): Days {
  return sum(items.map(({ effort }) => effort?.days ?? 0));
}

/** Whether every issue in the sprint has an effort in days, so that the totals are complete. */
export function isFullyCosted({ seats }: Sprint): boolean {
  return seats.every(({ effort }) => effort?.days !== undefined);
}

export function needsOverride({ total, load, effective }: Sprint): boolean {
  return effective !== undefined && total > effective && total > load;
}
