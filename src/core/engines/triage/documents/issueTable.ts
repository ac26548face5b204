import type { Block } from '../../../markdown/blocks';
import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import { readEffort, readPriority, type Effort, type Priority } from '../scales';
import { refsIn, type IssueRef } from './issueRef';
import { columnOf, isBlank, isUnder, layoutOf, type Grid } from './layout';
import { COLUMNS, HEADINGS, NONE, normalized } from './vocabulary';

export interface IssueRow extends IssueRef {
  readonly file: SourceFile;
  readonly row: Block;
  readonly title: string;
  readonly priority: Priority | undefined;
  readonly effort: Effort | undefined;
  /** A row that is too short has empty cells at its end. */
  readonly cells: Readonly<Record<'number' | 'title' | 'priority' | 'effort', Passage>> &
    Readonly<Record<'days' | 'notes' | 'status', Passage | undefined>>;
}

export interface IssueTable {
  readonly grid: Grid;
  readonly numberColumn: number;
  readonly titleColumn: number;
  readonly rows: readonly IssueRow[];
  /** The number cells of rows that have content but no issue number. */
  readonly unreadable: readonly Passage[];
  /** The Days cell of a closing "Total" row. */
  readonly total: Passage | undefined;
}

const NUMBER =
  /^[^\p{L}\p{N}\p{Cc}]{0,40}(?:\S{0,200}\/issues\/|[\w./-]{1,200} ?#|gh-)?(\d+)(?:\.0)?(?![\p{L}\p{N}]|[.,]\d)/iu;

const TRAILING_NUMBER = / \([\w./-]{0,200}#(\d+)\)$/;
const SECOND_NUMBER = /^ ?(?:[,&+/]|and|et) ?[\w./-]{0,200}?#?\d+(?![\w-])(?! \p{Ll})/u;

/** The tables that have all three of a number, a priority and an effort column. */
export const issueTablesOf = memoize((file: SourceFile): IssueTable[] =>
  layoutOf(file)
    .grids.filter((grid) => missingColumns(grid).length === 0)
    .map((grid) => readTable(file, grid)),
);

export function missingColumns(grid: Grid): string[] {
  return (['number', 'priority', 'effort'] as const).filter((name) => columnOf(grid, name) < 0);
}

/** A table of triaged issues that lacks just one column. */
export function isBrokenIssueTable(grid: Grid): boolean {
  return (
    missingColumns(grid).length === 1 &&
    columnOf(grid, 'title') >= 0 &&
    isUnder(grid, HEADINGS.triaged)
  );
}

function readTable(file: SourceFile, grid: Grid): IssueTable {
  const [numberColumn, titleColumn] = numberAndTitleColumns(grid);
  const [priority, effort, days, notes, status, repository] = (
    ['priority', 'effort', 'days', 'notes', 'status', 'repository'] as const
  ).map((name) => columnOf(grid, name));
  const rows: IssueRow[] = [];
  const unreadable: Passage[] = [];
  let total: Passage | undefined;

  for (const row of grid.rows) {
    const cellAt = (column = -1): Passage =>
      cellsOf(row)[column] ?? { start: row.end, end: row.end, text: '' };
    const optional = (column = -1): Passage | undefined =>
      column < 0 ? undefined : cellAt(column);
    const cells = {
      number: cellAt(numberColumn),
      title: cellAt(titleColumn),
      priority: cellAt(priority),
      effort: cellAt(effort),
      days: optional(days),
      notes: optional(notes),
      status: optional(status),
    };
    const ref = refInCell(cells.number.text);
    const level = readPriority(plainText(cells.priority.text));
    if (ref) {
      const [numbered = ''] = numberIn(plainText(cells.number.text)) ?? [];
      const ownRepository = plainText(cellAt(repository).text);
      const title = plainText(cells.title.text);
      rows.push({
        file,
        row,
        cells,
        ...(isBlank(ownRepository) ? ref : { number: ref.number, repository: ownRepository }),
        title:
          titleColumn === numberColumn
            ? title.replace(numbered, '').replace(/^[\s—–:-]+/, '')
            : title,
        priority: level,
        effort: readEffort(plainText(cells.effort.text)),
      });
    } else if (level === undefined && /^(?:sub|sous-)?total\b/.test(firstWords(row))) {
      if (firstWords(row).startsWith('total')) total = cells.days;
    } else if (!isFiller(row, grid, cells)) unreadable.push(cells.number);
  }
  return { grid, numberColumn, titleColumn, rows, unreadable, total };
}

/** The one issue that a cell names. Undefined if it names two, since one row has one effort. */
export function refInCell(markdown: string): IssueRef | undefined {
  const written = plainText(markdown);
  const match = numberIn(written);
  if (!match || SECOND_NUMBER.test(written.slice(match.index + match[0].length))) return undefined;
  const number = Number(match[1]);
  const [shown, linked] = [match[0], markdown].map((text) =>
    refsIn(text).find((ref) => ref.number === number),
  );
  return shown?.repository === undefined ? (linked ?? { number }) : shown;
}

function numberIn(text: string): RegExpExecArray | null {
  return NUMBER.exec(text) ?? TRAILING_NUMBER.exec(text);
}

/** With both a "#" and an "Issue" column, "#" may be a row counter, or "Issue" may hold titles. */
function numberAndTitleColumns(grid: Grid): [number: number, title: number] {
  const candidates = grid.columns.flatMap((name, index) =>
    COLUMNS.number.test(name) ? index : [],
  );
  const [first = 0, second] = candidates;
  const holdsNumbers = (column: number): boolean =>
    grid.rows.some((row) =>
      /^(?:[\w./-]{0,200}#\d+\b|\d+$)/.test(plainText(cellsOf(row)[column]?.text ?? '')),
    );
  const number =
    second !== undefined &&
    holdsNumbers(second) &&
    (grid.columns[first] === '#' || !holdsNumbers(first))
      ? second
      : first;
  const title = columnOf(grid, 'title');
  const other = candidates.find((column) => column !== number && grid.columns[column] !== '#');
  return [number, title < 0 ? (other ?? number) : title];
}

function firstWords(row: Block): string {
  return normalized(plainText(cellsOf(row).find(({ text }) => !isBlank(text))?.text ?? ''));
}

/** An empty row, a "None", a label that groups the rows, or a repeated header. */
function isFiller(row: Block, grid: Grid, { priority, effort }: IssueRow['cells']): boolean {
  const written = cellsOf(row).filter(({ text }) => !isBlank(text));
  const isUnrated = isBlank(priority.text) && isBlank(effort.text);
  return (
    (isUnrated && (written.length < 2 || NONE.test(firstWords(row)))) ||
    (!isBlank(priority.text) && grid.columns.includes(normalized(plainText(priority.text))))
  );
}
