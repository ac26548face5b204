import { reportAt } from '../../../findings/rule';
import { isBrokenIssueTable, missingColumns } from '../documents/issueTable';
import { isUnder, layoutOf } from '../documents/layout';
import { titleSpanOf } from '../documents/report';
import { HEADINGS } from '../documents/vocabulary';
import type { TriageRule } from './triageRule';
import { unreadIssue } from './unread';

const noIssues: TriageRule = {
  id: 'triage/no-issue-table',
  severity: 'error',
  summary: 'A report has no table of triaged issues, or an empty one.',
  advice:
    'Add a table with the columns #, Priority and Effort. Without one, a report is never approved.',
  check({ report, tables, issues }) {
    if (issues.length > 0) return [];
    const [table] = tables;
    if (table)
      return [
        reportAt(report, table.grid.header, 'The issue table has no issues. Add a row for each.'),
      ];
    const grid = layoutOf(report).grids.find((each) => isUnder(each, HEADINGS.triaged));
    const cause = grid ? `This one has no ${missingColumns(grid).join(' or ')} column.` : '';
    const message = `The report has no issue table, which needs the columns #, Priority and Effort. ${cause}`;
    return [reportAt(report, grid?.header ?? titleSpanOf(report), message.trim())];
  },
};

const unreadableRow: TriageRule = {
  id: 'triage/unreadable-row',
  severity: 'error',
  summary: 'A row of an issue table has no issue number, or a second table lacks a column.',
  advice: 'Give the row its issue number, or the table its missing column.',
  *check({ report, tables, sprint }) {
    for (const grid of tables.length > 0 ? layoutOf(report).grids : []) {
      if (isBrokenIssueTable(grid))
        yield reportAt(
          report,
          grid.header,
          `This table has no ${missingColumns(grid).join()} column, so its rows are not counted.`,
        );
    }
    for (const { file, tables: each } of [{ file: report, tables }, sprint?.proposal ?? []].flat())
      for (const cell of each.flatMap(({ unreadable }) => unreadable))
        yield reportAt(
          file,
          cell.text ? cell : file.lineAt(cell.start),
          'This row does not have exactly one issue number, so it is not counted. Write one such as 42 or #42.',
        );
  },
};

export const tableRules: readonly TriageRule[] = [noIssues, unreadableRow, unreadIssue];
