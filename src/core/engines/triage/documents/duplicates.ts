/** What a report says about duplicates. The similarities that it states are ignored. */

import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import type { IssueRow } from './issueTable';
import { columnOf, isBlank, isUnder, layoutOf, type Grid } from './layout';
import { COLUMNS, HEADINGS, normalized } from './vocabulary';

/** A row or a bullet that names issues together. */
export interface DuplicateNote {
  /** The issue that the note is about comes first. */
  readonly numbers: readonly number[];
  /** The recommendation, or the empty place where it should be. */
  readonly recommendation: Passage;
  readonly isRecommended: boolean;
}

const RECOMMENDATION =
  /\bmerg|\blink|\bseparate|\bclos[ei]|\brelated|status\/duplicate|\bfusion|\blier\b|\bsepar/;
const DUPLICATE_MARK =
  /status ?[/:] ?duplicate|(?<!\b(?:not|no|possible|possibly|pas)\b[a-z ]{0,8})(?:\bduplicate of|\bdoublon de)\b/;

export function duplicateGridsOf(file: SourceFile): Grid[] {
  return layoutOf(file).grids.filter((grid) => isUnder(grid, HEADINGS.duplicates));
}

export const duplicateNotesOf = memoize((file: SourceFile): DuplicateNote[] => [
  ...duplicateGridsOf(file).flatMap(notesInGrid),
  ...layoutOf(file)
    .lines.filter(
      (line) => isUnder(line, HEADINGS.duplicates) && RECOMMENDATION.test(normalized(line.text)),
    )
    .map((line) => ({ numbers: numbersIn(line.text), recommendation: line, isRecommended: true })),
]);

function notesInGrid(grid: Grid): DuplicateNote[] {
  // A header such as "Similarity to #50" names one issue of every pair.
  const inHeader = numbersIn(grid.header.text);
  const isIssueColumn = (name = ''): boolean =>
    COLUMNS.number.test(name.replace(/ [ab12]$/, '')) || COLUMNS.counterpart.test(name);
  const recommendationColumn = columnOf(grid, 'recommendation');
  const adviceColumn = recommendationColumn < 0 ? columnOf(grid, 'notes') : recommendationColumn;

  return grid.rows.map((row) => {
    const cells = cellsOf(row);
    const issueCells = cells.filter((_, column) => isIssueColumn(grid.columns[column]));
    const numberCell = cells[columnOf(grid, 'number')];
    const bareNumbers = [numberCell, ...issueCells].flatMap((cell) =>
      leadingNumbers(cell?.text ?? ''),
    );
    const recommendation = cells[adviceColumn] ?? { start: row.end, end: row.end, text: '' };
    return {
      numbers: [...bareNumbers, ...numbersIn(row.text), ...inHeader],
      recommendation,
      isRecommended: !isBlank(recommendation.text.replace(/^\W*(?:todo|tbd)\W*$/i, '')),
    };
  });
}

function numbersIn(text: string): number[] {
  return [...text.matchAll(/(?:(?<!\/[\w.-]{1,100})#|\/issues\/)(\d+)\b/g)].map(([, number]) =>
    Number(number),
  );
}

function leadingNumbers(cell: string): number[] {
  return (/^[#\d\s,;&/]+/.exec(plainText(cell))?.[0].match(/\d+/g) ?? []).map(Number);
}

function saysDuplicate(text: string): boolean {
  return DUPLICATE_MARK.test(normalized(text));
}

/** Issues marked as duplicates in their own row, in a recommendation, or in a list of exclusions. */
export function markedDuplicates(
  files: readonly SourceFile[],
  rows: readonly IssueRow[],
): Set<number> {
  const inRows = rows.filter(
    ({ cells: { notes, status } }) =>
      saysDuplicate(`${notes?.text} ${status?.text}`) ||
      /\b(?:duplicate|doublon)\b/i.test(status?.text ?? ''),
  );
  const advised = files
    .flatMap((file) => duplicateNotesOf(file))
    .filter(({ recommendation }) => saysDuplicate(recommendation.text))
    .map(({ numbers, recommendation: { text } }) => {
      const beforeMark = normalized(text).split(DUPLICATE_MARK)[0] ?? '';
      return numbersIn(beforeMark)[0] ?? numbers[0];
    });
  const excluded = files
    .flatMap((file) => layoutOf(file).lines)
    .filter((line) => isUnder(line, HEADINGS.notInSprint))
    .filter((line) => isUnder(line, HEADINGS.duplicates) || saysDuplicate(line.text))
    .map(({ text }) => numbersIn(text)[0]);
  return new Set(
    [...inRows.map(({ number }) => number), ...advised, ...excluded].filter(
      (number) => number !== undefined,
    ),
  );
}
