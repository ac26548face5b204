/** Rewrites the rows of a sprint's tables. */

import { only } from '../../../collections';
import { cellsOf, formatRow, lastLineOf } from '../../../markdown/tables';
import { replace, type TextEdit } from '../../../text/edit';
import { toNumber } from '../days';
import type { IssueRow, IssueTable } from '../documents/issueTable';
import { columnOf, isUnder } from '../documents/layout';
import { isMarkedExcluded, type Proposal } from '../documents/proposal';
import { HEADINGS } from '../documents/vocabulary';
import type { IssueIndex } from '../issueIndex';
import { daysOf } from '../sprint';
import { titleOf } from './leftOut';

/** Each table's issues, with the row that each had there before. */
export type Seating = ReadonlyMap<
  IssueTable,
  readonly { issue: IssueRow; old: IssueRow | undefined }[]
>;

/** An issue stays in its week or team. A new one goes in the first table. */
export function seatingOf(
  { tables }: Proposal,
  index: IssueIndex,
  chosen: readonly IssueRow[],
): Seating {
  const oldRows = new Map(
    tables.map((table) => {
      const joined = index.join(table.rows.filter((row) => !isMarkedExcluded(row)));
      return [table, new Map([...joined].map(([row, issues]) => [only(issues), row]))];
    }),
  );
  const isRepeat = ({ grid }: IssueTable): boolean => isUnder(grid, HEADINGS.overCapacity);
  const keeps = (table: IssueTable, issue: IssueRow): boolean =>
    oldRows.get(table)?.has(issue) === true &&
    // A table of P1s does not keep an issue that has become a P2.
    (table.grid.headings.at(-1)?.match(/^p(\d)\b/)?.[1] ?? String(issue.priority)) ===
      String(issue.priority);
  const homeOf = (issue: IssueRow): IssueTable =>
    tables.find((table) => !isRepeat(table) && keeps(table, issue)) ??
    tables.find(({ grid }) => grid.headings.at(-1)?.startsWith(`p${issue.priority}`)) ??
    tables[0];
  return new Map(
    tables.map((table) => [
      table,
      chosen
        .filter(
          (issue) =>
            homeOf(issue) === table ||
            (isRepeat(table) && issue.priority === 0 && keeps(table, issue)),
        )
        .map((issue) => ({ issue, old: oldRows.get(table)?.get(issue) })),
    ]),
  );
}

export function rowEdits({ file }: Proposal, index: IssueIndex, seating: Seating): TextEdit[] {
  return [...seating].map(([table, seats]) => {
    const divider = file.line(file.lineAt(table.grid.header.start).index + 1);
    const rows = seats.map(
      ({ issue, old }) => `\n${rowFor(table, index.referenceTo(issue), issue, old)}`,
    );
    return replace(
      file,
      { start: divider.end, end: lastLineOf(file, table.grid).end },
      rows.join(''),
    );
  });
}

/** The title and the ratings come from the report. The other cells of an old row stay. */
function rowFor(
  { grid, numberColumn, titleColumn }: IssueTable,
  name: string,
  issue: IssueRow,
  old: IssueRow | undefined,
): string {
  const fromReport = new Map([
    [titleColumn, titleColumn === numberColumn ? `${name} — ${titleOf(issue)}` : titleOf(issue)],
    [columnOf(grid, 'priority'), `P${issue.priority}`],
    [columnOf(grid, 'effort'), issue.effort?.name],
    [columnOf(grid, 'days'), String(toNumber(daysOf([issue])))],
  ]);
  const forNewRow = new Map([
    [numberColumn, name.replace(/^#/, '')],
    [columnOf(grid, 'repository'), issue.repository],
    [columnOf(grid, 'notes'), issue.cells.notes?.text],
  ]);
  const otherCell = (column: number): string | undefined =>
    old ? cellsOf(old.row)[column]?.text : forNewRow.get(column);
  return formatRow(
    grid.columns.map((_, column) => fromReport.get(column) ?? otherCell(column) ?? ''),
  );
}
