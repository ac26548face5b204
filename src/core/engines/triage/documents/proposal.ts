/** A sprint proposal: a file of its own, or a section of the report. */

import { groupBy } from '../../../collections';
import { labelValues } from '../../../markdown/labels';
import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import type { SourceFile } from '../../../text/sourceFile';
import { issueTablesOf, type IssueRow, type IssueTable } from './issueTable';
import { isUnder, layoutOf, type TextLine, type UnderHeadings } from './layout';
import { HEADINGS, normalized } from './vocabulary';

export interface Proposal {
  readonly file: SourceFile;
  /** Every table of the sprint, however it is split. The first is the one that new rows go in. */
  readonly tables: readonly [IssueTable, ...IssueTable[]];
  readonly lines: readonly TextLine[];
}

export const LABELS = {
  effective: /\beffective(?:\s+capacity)?\s*:/gi,
  total: /^\W*(?:total\s+effort|effort\s+total|total)(?:\s*\([^()]*\))?\s*:/gi,
  capacityCheck: /^\W*capacity\s+check\s*:/gi,
  status: /^\W*(?:sprint\s+)?(?:status|statut)\s*:/gi,
};

const LEFT_OUT =
  /^(?:exclu(?:ded|e?s?)|deferred|reportee?)\b(?! from (?:the )?(?:last|previous|sprint \d))/;

export function separateProposal(file: SourceFile): Proposal | undefined {
  return proposalOf(file, issueTablesOf(file), layoutOf(file).lines);
}

export function embeddedProposal(
  report: SourceFile,
  triageTables: readonly IssueTable[],
): Proposal | undefined {
  const tables = issueTablesOf(report).filter(
    (table) => isInSprintSection(table.grid) && !triageTables.includes(table),
  );
  return proposalOf(report, tables, layoutOf(report).lines.filter(isInSprintSection));
}

/** Whether a part of a report is about what goes into the sprint. */
export function isInSprintSection(part: UnderHeadings): boolean {
  const { sprint, overCapacity, week, notInSprint } = HEADINGS;
  return (
    [sprint, overCapacity, week].some((each) => isUnder(part, each)) && !isUnder(part, notInSprint)
  );
}

/** A table counts unless its heading says that it is something else. */
function proposalOf(
  file: SourceFile,
  all: readonly IssueTable[],
  lines: readonly TextLine[],
): Proposal | undefined {
  const { notInSprint, background, triagedAgain, stretch, nextSprint, overCapacity } = HEADINGS;
  let tables = all.filter(({ grid }) => !isUnder(grid, notInSprint));
  // With no other table, "Next sprint" or "Triaged issues" is the sprint that is proposed.
  for (const heading of [background, stretch, triagedAgain, nextSprint]) {
    const others = tables.filter(({ grid }) => !isUnder(grid, heading));
    if (others.some(({ grid }) => !isUnder(grid, overCapacity))) tables = others;
  }
  const [thisSprint] = tables.flatMap((table) => sprintNumberOf(table) ?? []);
  const [main, ...others] = tables
    .filter((table) => (sprintNumberOf(table) ?? thisSprint) === thisSprint)
    .sort((a, b) => Number(isUnder(a.grid, overCapacity)) - Number(isUnder(b.grid, overCapacity)));
  return main && { file, tables: [main, ...others], lines };
}

/** The 12 of a heading that begins "Sprint 12". */
function sprintNumberOf({ grid }: IssueTable): string | undefined {
  return grid.headings.map((heading) => /^sprint #?(\d+)\b/.exec(heading)?.[1]).findLast(Boolean);
}

/** The weeks, teams or other parts that the sprint is split into, each with its tables. */
export function partsOf({ tables }: Proposal): IssueTable[][] {
  const nameOfPart = ({ grid }: IssueTable): string =>
    grid.headings.filter((heading) => !/^p[0-3]\b/.test(heading)).join('\n');
  return [...groupBy(tables, nameOfPart).values()];
}

export interface StatedTotal {
  readonly value: Passage;
  /** Set when the figure may be the total of this table alone. */
  readonly table: IssueTable | undefined;
}

/** The "Total" lines. In a split sprint, the first one below each table is that table's. */
export function totalLinesOf({ tables, lines }: Proposal): StatedTotal[] {
  const totals = labelValues(lines, LABELS.total);
  const inOrder = tables.toSorted((a, b) => a.grid.header.start - b.grid.header.start);
  const subtotals = new Map(
    inOrder.map((table, index) => {
      const next = inOrder[index + 1]?.grid.header.start ?? Infinity;
      return [totals.find(({ start }) => start > table.grid.header.start && start < next), table];
    }),
  );
  const isSplit = tables.length > 1 && !subtotals.has(undefined);
  return totals.map((value) => ({ value, table: isSplit ? subtotals.get(value) : undefined }));
}

/** Whether a row of the sprint's table is struck through, or marked as excluded or deferred. */
export function isMarkedExcluded({ row, cells }: IssueRow): boolean {
  const [status = '', ...remarks] = [cells.status, cells.notes, cells.days].map((cell) =>
    normalized(plainText(cell?.text ?? '')),
  );
  return (
    cells.number.text.startsWith('~~') ||
    /(?<!NOT |not )\bEXCLU(?:DED|E?S?)\b/.test(row.text.replace(cells.title.text, '')) ||
    LEFT_OUT.test(status) ||
    // "Deferred twice already" is a reason to include the issue, not an exclusion.
    remarks.some((remark) => LEFT_OUT.test(remark) && /^\w+(?:$| ?[:(—–-]| to )/.test(remark))
  );
}
