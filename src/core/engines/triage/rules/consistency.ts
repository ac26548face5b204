/** Rules that check that a report and its proposal are complete and agree. */

import { groupBy } from '../../../collections';
import { reportAt } from '../../../findings/rule';
import { capacityOf } from '../documents/proposal';
import { dateOf, titleSpanOf } from '../documents/report';
import { atCell, type TriageRule } from './triageRule';

const incompleteProposal: TriageRule = {
  id: 'triage/incomplete-proposal',
  severity: 'warning',
  summary: 'A proposal has no sprint table or no capacity, so G4 cannot be verified.',
  advice: 'Add the sprint\'s table and a line such as "Capacity: 5 team-days".',
  *check({ sprint, proposalFile, capacity }) {
    if (proposalFile && !sprint) {
      const message = 'The proposal has no sprint table with the columns #, Priority and Effort.';
      yield reportAt(proposalFile, titleSpanOf(proposalFile), message);
    }
    if (sprint && !capacity) {
      const { file, tables } = sprint.proposal;
      const message =
        'No capacity in team-days is declared. Add a line such as "Capacity: 5 team-days".';
      yield reportAt(file, tables[0].grid.header, message);
    }
  },
};

const disagreement: TriageRule = {
  id: 'triage/proposal-disagrees',
  severity: 'warning',
  summary: 'The report and the proposal differ on the date, the capacity or an issue.',
  advice: 'Make the two files agree. Until then the value that is harder on the sprint counts.',
  *check({ report, proposalFile, sprint, capacity, issues }) {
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
        `The proposal declares ${capacity.figure.value} team-days, and is judged by that. Make the two agree.`,
        { related: [reportAt(capacity.file, capacity.figure, 'The capacity in the proposal')] },
      );

    for (const { row, triaged } of issues.length > 0 ? (sprint?.seats ?? []) : []) {
      if (!triaged) {
        yield atCell(row, 'number', `#${row.number} is in the sprint, but was not triaged.`);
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
          `#${row.number} was triaged with the ${cell} ${inReport}, not ${inSprint}. The one that is harder on the sprint counts.`,
          { related: [atCell(triaged, cell, 'As it was triaged')] },
        );
      }
    }
  },
};

const repeatedRow: TriageRule = {
  id: 'triage/repeated-row',
  severity: 'warning',
  summary: 'An issue has two rows in one table. Only the first counts.',
  advice: 'Delete the second row, or correct its number.',
  check: ({ tables, sprint }) =>
    [...tables, ...(sprint?.proposal.tables ?? [])]
      .flatMap(({ rows }) => [...groupBy(rows, ({ number }) => number).values()])
      .flatMap(([first, ...repeats]) =>
        repeats.map((row) =>
          atCell(row, 'number', `#${row.number} already has a row, and only that one counts.`, {
            related: first && [atCell(first, 'number', 'The first row')],
          }),
        ),
      ),
};

export const consistencyRules = [incompleteProposal, disagreement, repeatedRow];
