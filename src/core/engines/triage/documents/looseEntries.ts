/** What looks like an issue's row, but stands in no issue table. */

import { blocksOf, unclosedFrom, type Block } from '../../../markdown/blocks';
import { blankComments, plainText } from '../../../markdown/plainText';
import { findAll, subPassage, trimmed, type Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import { readEffort, readPriority, type Priority } from '../scales';
import { leadingRef, type IssueRef } from './issueRef';
import { isBrokenIssueTable, missingColumns, refInCell } from './issueTable';
import { columnOf, layoutOf, type Grid, type TextLine, type UnderHeadings } from './layout';
import { HEADINGS, normalized } from './vocabulary';

export interface LooseEntry extends Passage, UnderHeadings {
  /** A row of a table that lacks a column, a row that is in no markdown table, or a list item. */
  readonly kind: 'partial' | 'stray' | 'item';
  readonly ref: IssueRef | undefined;
  readonly priority: Priority | undefined;
  readonly isRated: boolean;
}

const STRAY_ROW = /^[ \t>]*\|.*|<tr\b(?:(?!<tr\b)[^]){0,2000}?<\/tr>/gim;
const PRIORITY = /\bP([0-3])\b/;

export const looseEntriesOf = memoize((file: SourceFile): LooseEntry[] => {
  const { lines, checklist, grids } = layoutOf(file);
  const partial = grids.filter(
    (grid) => missingColumns(grid).length > 0 && !isBrokenIssueTable(grid),
  );
  return [
    ...partial.flatMap(partialRows),
    // A table with no header has its first row in that place.
    ...partial.flatMap(({ header, headings }) => strayRow({ ...header, headings })),
    ...[
      ...lines.filter(({ text }) => text.split('|').length > 3),
      ...hiddenRows(file, lines),
    ].flatMap(strayRow),
    ...listItems([...lines, ...checklist].sort((a, b) => a.start - b.start)),
  ];
});

function partialRows(grid: Grid): LooseEntry[] {
  const hasTitles = columnOf(grid, 'title') >= 0;
  return grid.rows.flatMap((row) => {
    const [number = '', priorityCell = '', effort = ''] = (
      ['number', 'priority', 'effort'] as const
    ).map((name) => cellsOf(row)[columnOf(grid, name)]?.text ?? '');
    // With no titles, a bare number is more likely to count the rows.
    const ref = hasTitles ? refInCell(number) : leadingRef(number);
    const priority = readPriority(plainText(priorityCell));
    const isRated = priority !== undefined || readEffort(plainText(effort)) !== undefined;
    const isIssue = ref !== undefined || (hasTitles && priority !== undefined);
    return isIssue
      ? { ...row, headings: grid.headings, kind: 'partial', ref, priority, isRated }
      : [];
  });
}

function strayRow(row: Passage & UnderHeadings): LooseEntry[] {
  const cells = row.text
    .split(/\||<[^<>]*>/)
    .map(plainText)
    .filter(Boolean);
  const priority = cells.map(readPriority).find((each) => each !== undefined);
  const ref = refInCell(cells[0] ?? '');
  return ref && priority !== undefined
    ? [{ ...row, kind: 'stray', ref, priority, isRated: true }]
    : [];
}

/** Rows in HTML, in an indented block or after an unclosed fence. A closed fence holds an example. */
function hiddenRows(file: SourceFile, lines: readonly TextLine[]): (Passage & UnderHeadings)[] {
  const isExample = (block: Block): boolean =>
    /^[^|\n]*(?:```|~~~)/.test(file.slice(block)) && block.start !== unclosedFrom(file);
  return blocksOf(file)
    .filter((block) => block.kind === 'html' || (block.kind === 'code' && !isExample(block)))
    .flatMap((block) => {
      const visible = { ...block, text: blankComments(file.slice(block)) };
      return findAll(visible, STRAY_ROW).map((row) => ({
        ...trimmed(subPassage(visible, row)),
        headings: lines.findLast(({ start }) => start < row.start)?.headings ?? [],
      }));
    });
}

/** Items that begin with an issue, unless they or the line above their list leave it out. */
function listItems(lines: readonly TextLine[]): LooseEntry[] {
  const leavesOut = (text: string): boolean =>
    [HEADINGS.notInSprint, HEADINGS.nextSprint, HEADINGS.stretch].some((pattern) =>
      pattern.test(normalized(text).replaceAll('(', ' ')),
    );
  let introduction = '';
  return lines.flatMap((line) => {
    if (line.block.kind !== 'item') introduction = line.text;
    const ref = line.block.kind === 'item' ? leadingRef(line.text) : undefined;
    if (!ref || leavesOut(line.text) || leavesOut(introduction)) return [];
    const priority = readPriority(PRIORITY.exec(line.text)?.[0] ?? '');
    return { ...line, kind: 'item', ref, priority, isRated: priority !== undefined };
  });
}
