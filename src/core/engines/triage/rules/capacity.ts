import { reportAt } from '../../../findings/rule';
import { addOverrideNote } from '../authoring/overrideNote';
import type { TriageContext } from '../context';
import { nameOf } from '../documents/issueRef';
import { effectiveCapacity, formatDays, toNumber } from '../days';
import { capacityOf } from '../documents/capacity';
import type { IssueRow } from '../documents/issueTable';
import { hasOverrideNote } from '../documents/override';
import { isCovered } from '../duplicates';
import { formatEffort, isOversize, KNOWN_EFFORTS } from '../scales';
import { needsOverride } from '../sprint';
import { consistencyRules } from './consistency';
import { describeUnrated, unrated } from './priorities';
import { statedFigure } from './statedFigures';
import { atCell, listNumbers, needsIssues, type GateRules, type TriageRule } from './triageRule';

function needsSprint({ sprint, proposalFile }: TriageContext): string | undefined {
  if (sprint) return undefined;
  return proposalFile
    ? `a table with #, Priority and Effort columns in ${proposalFile.path}`
    : 'a sprint proposal, beside the report or inside it';
}

function needsSprintAndCapacity(context: TriageContext): string | undefined {
  const capacity = context.capacity ? undefined : 'a line such as "Capacity: 5 team-days"';
  return needsSprint(context) ?? capacity;
}

function needsSprintAndIssues(context: TriageContext): string | undefined {
  return needsSprint(context) ?? needsIssues(context);
}

/** The issues that are left out, although they are small enough and no other has their work. */
function waitingIssues(context: TriageContext): IssueRow[] {
  return [...excusesOf(context)].flatMap(([issue, excuse]) => (excuse ? [] : issue));
}

/** Each issue that is left out, and what frees it from the order of priority, if anything does. */
export function excusesOf({
  sprint,
  duplicates,
}: TriageContext): Map<IssueRow, 'oversize' | 'duplicate' | undefined> {
  const excluded = new Set(sprint?.excluded);
  const isSeated = (issue: IssueRow): boolean => !excluded.has(issue);
  return new Map(
    [...excluded].map((issue) => [
      issue,
      isOversize(issue.effort)
        ? 'oversize'
        : isCovered(duplicates, issue, isSeated)
          ? 'duplicate'
          : undefined,
    ]),
  );
}

/** A proposal cannot make itself fit by declaring more days than its report does. */
function needsOneCapacity({ report, sprint, capacity }: TriageContext): string | undefined {
  const inReport = capacityOf(report)?.teamDays ?? Infinity;
  const isDecisive =
    sprint &&
    capacity &&
    inReport < capacity.teamDays &&
    sprint.total > effectiveCapacity(inReport);
  return isDecisive ? 'the same capacity in the report and the proposal' : undefined;
}

const unknownEffort: TriageRule = {
  id: 'triage/unknown-effort',
  severity: 'error',
  summary: 'An effort is neither Fibonacci points nor a T-shirt size.',
  advice: 'Write 1, 2, 3, 5, 8, 13 or 21 points, or XS, S, M, L or XL.',
  check: (context) =>
    unrated(context, 'effort').map((row) =>
      atCell(row, 'effort', `${describeUnrated(row, 'effort')} Write ${KNOWN_EFFORTS}.`),
    ),
};

const overCapacity: TriageRule = {
  id: 'triage/over-capacity',
  severity: 'error',
  summary: 'Not counting its P0s, the sprint takes more than 70% of the declared team-days.',
  advice: 'Take out the least urgent rows, or run Propose Sprint.',
  needs: needsSprintAndCapacity,
  *check({ sprint, capacity }) {
    if (!sprint || !capacity || sprint.effective === undefined) return;
    const { seats, load, total, effective } = sprint;
    let used = 0;
    const firstOver = seats
      .filter(({ priority }) => priority !== 0)
      .find(({ effort }) => (used += effort?.days ?? 0) > effective);
    if (!firstOver) return;
    yield atCell(
      firstOver.row,
      'effort',
      `${nameOf(firstOver.row)} does not fit. ${total > load ? 'Without its P0s the' : 'The'} sprint takes ${formatDays(load)}, and the effective capacity is ${toNumber(effective)} (${toNumber(capacity.teamDays)} × 0.7). Take out at least ${formatDays(load - effective)}.`,
      {
        related: [reportAt(capacity.file, capacity.figure, 'The declared capacity')],
        subject: `over by ${load - effective}`,
      },
    );
  },
};

const oversizeInSprint: TriageRule = {
  id: 'triage/oversize-in-sprint',
  severity: 'error',
  summary: 'The sprint holds an XL, or an issue above 8 points.',
  advice: 'Split the issue into pieces of 8 points or less.',
  needs: needsSprint,
  check: ({ sprint }) =>
    (sprint?.seats ?? []).flatMap(({ row, effort }) =>
      effort && isOversize(effort)
        ? atCell(
            row,
            'effort',
            `${nameOf(row)} is ${formatEffort(effort)}, and nothing above 8 points may enter a sprint. Split it.`,
          )
        : [],
    ),
};

const p0NotInSprint: TriageRule = {
  id: 'triage/p0-not-in-sprint',
  severity: 'error',
  summary: 'A P0 of 8 points or less is not in the sprint.',
  advice:
    'Add it to the sprint. If that takes the sprint over capacity, write "P0 override" in the Status line.',
  needs: needsSprintAndIssues,
  *check(context) {
    if (!context.sprint) return;
    const { file, tables } = context.sprint.proposal;
    for (const issue of waitingIssues(context)) {
      if (issue.priority !== 0) continue;
      yield atCell(
        issue,
        'priority',
        `${nameOf(issue)} is a P0, but is not in the sprint. Add it, even over capacity.`,
        { related: [reportAt(file, tables[0].grid.header, 'The sprint')] },
      );
    }
  },
};

const urgentIssueLeftOut: TriageRule = {
  id: 'triage/seated-before-p1',
  severity: 'error',
  summary: 'A P2 or P3 is in the sprint while a P0 or P1 is left out.',
  advice: 'Put the more urgent issue in the sprint first, or take the less urgent one out.',
  needs: needsSprintAndIssues,
  check(context) {
    const { sprint } = context;
    const leftOut = waitingIssues(context).filter(({ priority = Infinity }) => priority <= 1);
    if (!sprint || leftOut.length === 0) return [];
    const related = leftOut
      .slice(0, 5)
      .map((issue) =>
        atCell(issue, 'priority', `${nameOf(issue)}, a P${issue.priority} that is left out`),
      );
    return sprint.seats
      .filter(({ priority = 0 }) => priority > 1)
      .map(({ row, priority }) =>
        atCell(
          row,
          'priority',
          `${nameOf(row)} is a P${priority}, and is in the sprint while more urgent work is left out: ${listNumbers(leftOut)}. Put that work in the sprint first, or take this issue out.`,
          { related },
        ),
      );
  },
};

const missingOverride: TriageRule = {
  id: 'triage/missing-override',
  severity: 'error',
  summary: 'P0s take the sprint over capacity, and neither file notes "P0 override".',
  advice: 'Write "P0 override" in the Status line, so that going over is a choice.',
  needs: needsSprintAndCapacity,
  *check({ sprint, files }) {
    const p0 = sprint?.seats.find(({ priority }) => priority === 0);
    if (!sprint || !p0 || !needsOverride(sprint) || files.some(hasOverrideNote)) return;
    yield atCell(
      p0.row,
      'priority',
      `With its P0s the sprint takes ${formatDays(sprint.total)} of ${toNumber(sprint.effective ?? 0)}. That is allowed, but must be noted as a "P0 override".`,
      { fix: addOverrideNote(sprint) },
    );
  },
};

export const capacityGate: GateRules = {
  failing: [
    unknownEffort,
    overCapacity,
    oversizeInSprint,
    p0NotInSprint,
    urgentIssueLeftOut,
    missingOverride,
  ],
  advisory: [statedFigure, ...consistencyRules],
  needs: needsOneCapacity,
};
