/** Rules that check that a report and its proposal are complete and agree. */

import { groupBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { chooseIssues } from '../authoring/chooseIssues';
import type { TriageContext } from '../context';
import { capacityOf, readCapacity } from '../documents/capacity';
import { nameOf } from '../documents/issueRef';
import type { IssueRow } from '../documents/issueTable';
import { embeddedProposal, isMarkedExcluded } from '../documents/proposal';
import { dateOf, titleSpanOf } from '../documents/report';
import { sprintOf } from '../sprint';
import { atCell, GRAVE, listNumbers, type TriageRule, type TriageRuleReport } from './triageRule';

const incompleteProposal: TriageRule = {
  id: 'triage/incomplete-proposal',
  severity: 'warning',
  summary:
    'A proposal has no sprint, or no clear capacity above 0, so the capacity gate (G4) cannot pass.',
  advice: 'Add the sprint\'s table and a line such as "Capacity: 5 team-days".',
  *check(context) {
    const { sprint, proposalFile, capacity, files } = context;
    if (proposalFile && !sprint) {
      const message = 'The proposal has no sprint table with the columns #, Priority and Effort.';
      yield reportAt(proposalFile, titleSpanOf(proposalFile), message);
    }
    if (!sprint) return;
    const { file, tables } = sprint.proposal;
    const { header } = tables[0].grid;
    if (!capacity) {
      const related = files.flatMap((each) => {
        const { ambiguous } = readCapacity(each);
        return ambiguous ? reportAt(each, ambiguous, 'The ambiguous capacity') : [];
      });
      const fault =
        related.length > 0
          ? 'The capacity is ambiguous: it is not one plain number of team-days. Give the total in one line'
          : 'No capacity in team-days is declared. Add a line';
      yield reportAt(file, header, `${fault} such as "Capacity: 5 team-days".`, { related });
    } else if (capacity.teamDays === 0) {
      const message =
        'A sprint cannot be planned with a capacity of 0. Give the team-days that it has.';
      yield { ...reportAt(capacity.file, capacity.figure, message), ...GRAVE };
    } else if (sprint.seats.every(({ triaged }) => !triaged)) {
      const fitting = chooseIssues(context, sprint.effective ?? 0).chosen;
      const message = `No triaged issue is in the sprint, although ${listNumbers(fitting)} would fit. Run Propose Sprint.`;
      if (fitting.length > 0) yield { ...reportAt(file, header, message), ...GRAVE };
    }
  },
};

const disagreement: TriageRule = {
  id: 'triage/proposal-disagrees',
  severity: 'warning',
  summary: 'The report and the proposal differ on the date, the capacity or an issue.',
  advice:
    'Make the two files agree. Until then the larger effort and the less urgent priority count.',
  *check(context) {
    const { report, proposalFile, sprint, capacity, issues, index } = context;
    yield* secondSprint(context);
    const [reportDate, proposalDate] = [dateOf(report), proposalFile && dateOf(proposalFile)];
    if (proposalFile && reportDate && proposalDate && reportDate !== proposalDate)
      yield reportAt(
        report,
        titleSpanOf(report),
        `The report is dated ${reportDate} and its proposal ${proposalDate}, so they may come from different runs.`,
        { related: [reportAt(proposalFile, titleSpanOf(proposalFile), 'The proposal')] },
      );

    const declared = capacityOf(report);
    if (declared && capacity && declared.teamDays !== capacity.teamDays)
      yield reportAt(
        report,
        declared.figure,
        `The proposal declares ${capacity.figure.value} team-days instead, and the sprint is judged by that figure. Make the two files agree.`,
        { related: [reportAt(capacity.file, capacity.figure, 'The capacity in the proposal')] },
      );

    for (const { row, triaged } of issues.length > 0 ? (sprint?.seats ?? []) : []) {
      if (!triaged) {
        const candidates = index.candidates(row);
        const fault =
          candidates.length > 1
            ? `may be any of ${candidates.map((each) => index.referenceTo(each)).join(', ')}. Write which`
            : 'is in the sprint, but was not triaged';
        yield atCell(row, 'number', `${nameOf(row)} ${fault}.`, candidates.length > 1 ? GRAVE : {});
        continue;
      }
      const values = {
        priority: [row, triaged].map(({ priority }) =>
          priority === undefined ? undefined : `P${priority}`,
        ),
        effort: [row, triaged].map(({ effort }) => effort?.name),
      };
      for (const cell of ['priority', 'effort'] as const) {
        const [inSprint, inReport] = values[cell];
        if (inSprint === inReport || inSprint === undefined || inReport === undefined) continue;
        yield atCell(
          row,
          cell,
          `${nameOf(row)} was triaged with the ${cell} ${inReport}, not ${inSprint}. Until the files agree, the larger effort and the less urgent priority count.`,
          { related: [atCell(triaged, cell, 'As it was triaged')] },
        );
      }
    }
  },
};

/** A sprint in the report itself, which the proposal's file takes the place of. */
function secondSprint({ report, tables, index, sprint }: TriageContext): TriageRuleReport[] {
  const embedded = sprint && sprint.proposal.file !== report && embeddedProposal(report, tables);
  if (!embedded) return [];
  const leftOut = new Set(sprint.excluded);
  return sprintOf(embedded, index, undefined)
    .seats.filter(({ triaged }) => triaged && leftOut.has(triaged))
    .map(({ row }) =>
      atCell(
        row,
        'number',
        `${nameOf(row)} is in this sprint, but not in ${sprint.proposal.file.path}, which is the one that is judged. Make the two agree.`,
      ),
    );
}

const repeatedRow: TriageRule = {
  id: 'triage/repeated-row',
  severity: 'warning',
  summary:
    'An issue has two rows, and only the first counts. If they differ, the capacity gate (G4) fails.',
  advice: 'Delete the second row, or correct its number.',
  *check({ tables, sprint, index }) {
    for (const group of [tables, sprint?.proposal.tables ?? []]) {
      const entries = group.flatMap((table) => table.rows.map((row) => ({ table, row })));
      const byIssue = groupBy(
        entries,
        ({ row }) => index.find(row) ?? nameOf({ ...row, isImplied: false }),
      );
      for (const [first, ...repeats] of byIssue.values()) {
        if (!first) continue;
        for (const { table, row } of repeats) {
          const isSameTable = table === first.table;
          const differs =
            ratingOf(row) !== ratingOf(first.row) || (isSameTable && row.title !== first.row.title);
          // Another table may list an issue again, as "Over capacity" does.
          if (differs || isSameTable)
            yield atCell(
              row,
              'number',
              `${nameOf(row)} already has a row, and only that one counts.`,
              {
                related: [atCell(first.row, 'number', 'The first row')],
                ...(differs && !isMarkedExcluded(row) && !isMarkedExcluded(first.row) && GRAVE),
              },
            );
        }
      }
    }
  },
};

function ratingOf({ priority, effort }: IssueRow): string {
  return `${priority} ${effort?.name}`;
}

export const consistencyRules = [incompleteProposal, disagreement, repeatedRow];
