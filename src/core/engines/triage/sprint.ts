/** What a proposal comes to, worked out from its efforts. Nothing that it states is believed. */

import { sum, uniqueBy } from '../../collections';
import { effectiveCapacity, type Days } from './days';
import type { IssueRow } from './documents/issueTable';
import { isStruck, type Capacity, type Proposal } from './documents/proposal';
import { isOversize, type Effort, type Priority } from './scales';

/** Where the two files disagree, the values that are harder on the sprint count. */
export interface Seat {
  readonly row: IssueRow;
  readonly triaged: IssueRow | undefined;
  readonly priority: Priority | undefined;
  readonly effort: Effort | undefined;
}

export interface Sprint {
  readonly proposal: Proposal;
  readonly seats: readonly Seat[];
  /** What was triaged and has no seat, whatever the proposal lists as excluded. */
  readonly excluded: readonly IssueRow[];
  readonly total: Days;
  /** Without the P0s, which enter whatever the capacity. */
  readonly load: Days;
  readonly effective: Days | undefined;
}

export function sprintOf(
  proposal: Proposal,
  issues: readonly IssueRow[],
  capacity: Capacity | undefined,
): Sprint {
  const triaged = new Map(issues.map((issue) => [issue.number, issue]));
  const rows = uniqueBy(
    proposal.tables.flatMap(({ rows }) => rows).filter((row) => !isStruck(row)),
    ({ number }) => number,
  );
  const seats = rows.map((row) => seatOf(row, triaged.get(row.number)));
  const seated = new Set(rows.map(({ number }) => number));
  return {
    proposal,
    seats,
    excluded: issues.filter(({ number }) => !seated.has(number)),
    total: daysOf(seats),
    load: daysOf(seats.filter(({ priority }) => priority !== 0)),
    effective: capacity && effectiveCapacity(capacity.teamDays),
  };
}

function seatOf(row: IssueRow, triaged: IssueRow | undefined): Seat {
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

/** Whether every seat has a number of days, so that the sums are the whole truth. */
export function isFullyCosted({ seats }: Sprint): boolean {
  return seats.every(({ effort }) => effort?.days !== undefined);
}

export function needsOverride({ total, load, effective }: Sprint): boolean {
  return effective !== undefined && total > effective && total > load;
}
