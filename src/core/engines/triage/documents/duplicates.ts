/** What a report says about duplicates. Its stated similarities are guesses, and are not read. */

import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import type { IssueRow } from './issueTable';
import { columnOf, isBlank, isUnder, layoutOf, type Grid } from './layout';
import { COLUMNS, folded, HEADINGS } from './vocabulary';

/** A row or a bullet that names issues together. */
export interface DuplicateNote {
  /** The issue that the note is about comes first. */
  readonly numbers: readonly number[];
  /** Where the recommendation is, or belongs. */
  readonly recommendation: Passage;
  readonly isRecommended: boolean;
}

const ADVICE =
  /\bmerg|\blink|\bseparate|\bclos[ei]|\brelated|status\/duplicate|\bfusion|\blier\b|\bsepar/;
const DUPLICATE_MARK =
  /status ?[/:] ?duplicate|(?<!\b(?:not|no|possible|possibly|pas)\b[a-z ]{0,8})(?:\bduplicate of|\bdoublon de)\b/;

export function duplicateGridsOf(file: SourceFile): Grid[] {
  return layoutOf(file).grids.filter((grid) => isUnder(grid, HEADINGS.duplicates));
}

export const duplicateNotesOf = memoize((file: SourceFile): DuplicateNote[] => [
  ...duplicateGridsOf(file).flatMap(notesInGrid),
  ...layoutOf(file)
    .lines.filter((line) => isUnder(line, HEADINGS.duplicates) && ADVICE.test(folded(line.text)))
    .map((line) => ({ numbers: numbersIn(line.text), recommendation: line, isRecommended: true })),
]);

function notesInGrid(grid: Grid): DuplicateNote[] {
  // "Similarity to #50" holds one half of every pair.
  const inHeader = numbersIn(grid.header.text);
  const isIssueColumn = (name = ''): boolean =>
    COLUMNS.number.test(name.replace(/ [ab12]$/, '')) || COLUMNS.counterpart.test(name);
  const named = columnOf(grid, 'recommendation');
  const advice = named < 0 ? columnOf(grid, 'notes') : named;

  return grid.rows.map((row) => {
    const cells = cellsOf(row);
    const ofIssues = cells.filter((_, column) => isIssueColumn(grid.columns[column]));
    const context = cells[columnOf(grid, 'number')];
    const bare = [context, ...ofIssues].flatMap((cell) => leadingNumbers(cell?.text ?? ''));
    const recommendation = cells[advice] ?? { start: row.end, end: row.end, text: '' };
    return {
      numbers: [...bare, ...numbersIn(row.text), ...inHeader],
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
  return DUPLICATE_MARK.test(folded(text));
}

/** The issues that the files call duplicates: in their own rows, in advice, or by excluding them. */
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
      const beforeMark = folded(text).split(DUPLICATE_MARK)[0] ?? '';
      return numbersIn(beforeMark)[0] ?? numbers[0];
    });
  const excluded = files
    .flatMap((file) => layoutOf(file).lines)
    .filter((line) => isUnder(line, HEADINGS.notSeated))
    .filter((line) => isUnder(line, HEADINGS.duplicates) || saysDuplicate(line.text))
    .map(({ text }) => numbersIn(text)[0]);
  return new Set(
    [...inRows.map(({ number }) => number), ...advised, ...excluded].filter(
      (number) => number !== undefined,
    ),
  );
}
