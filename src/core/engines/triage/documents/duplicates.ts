/** What a report says about duplicates. The similarities that it states are ignored. */

import { plainText } from '../../../markdown/plainText';
import type { Passage } from '../../../markdown/prose';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import { isSameRepository, refsIn, type IssueRef } from './issueRef';
import type { IssueRow } from './issueTable';
import { columnOf, isBlank, isUnder, layoutOf, withoutMarkup, type Grid } from './layout';
import { COLUMNS, HEADINGS, normalized } from './vocabulary';

/** A row or a bullet that names issues together. */
export interface DuplicateNote {
  /** The issue that the note is about comes first. */
  readonly refs: readonly IssueRef[];
  /** The recommendation, or the empty place where it should be. */
  readonly recommendation: Passage;
  readonly isRecommended: boolean;
}

const RECOMMENDATION =
  /\bmerg|\blink|\bseparate|\bclos[ei]|(?<!\bno )\brelated|status\/duplicate|\bfusion|\blier\b|\bsepar/;
const UNDECIDED = /^\W*(?:todo|tbd|tbc|pending|undecided|to be (?:decided|determined))\b.*/i;
/** In a line of text, where a title may hold the same words in small letters. */
const PUT_OFF = /\b(?:TODO|TB[CD])\b|\b(?:[Dd]ecide|[Uu]ndecided) (?:whether|if)\b/;
const DUPLICATE_MARK =
  /status ?[/:] ?duplicate|\b(?:dup(?:licate)? of|doublon de)\W{1,9}(?:issue )?\S{0,200}?\d|\b(?:as|comme) (?:a )?(?:duplicate|doublon)\b/;
const MERGE = /\b(?:merg|fusion)/;
/** What may stand before a verb, in its clause, and take it back. */
const NEGATED =
  /(?:\b(?:no|not|never|without|possibl[ey]|maybe|whether|instead of|rather than|aucune|pas|sans)|n['’]t)\b[^.;:,—–()]{0,30}$/;
const DENIED = /^\w*[ :?]*(?:is )?(?:no\b|not\b|non\b|unnecessary)/;
const MERGE_TARGET = /\b(?:into|with|to|dans|avec)\b/;

/** A statement that one issue is the same work as another. */
export interface DuplicateMark {
  readonly issue: IssueRef;
  readonly original: IssueRef | undefined;
  readonly isMerge: boolean;
}

export function duplicateGridsOf(file: SourceFile): Grid[] {
  return layoutOf(file).grids.filter((grid) => isUnder(grid, HEADINGS.duplicates));
}

export const duplicateNotesOf = memoize((file: SourceFile): DuplicateNote[] => [
  ...duplicateGridsOf(file).flatMap(notesInGrid),
  ...layoutOf(file)
    .lines.filter((line) => isUnder(line, HEADINGS.duplicates))
    .filter(({ text }) => RECOMMENDATION.test(normalized(text)) && !PUT_OFF.test(text))
    .map((line) => ({ refs: refsIn(line.text), recommendation: line, isRecommended: true })),
]);

function notesInGrid(grid: Grid): DuplicateNote[] {
  // A header such as "Similarity to #50" names one issue of every pair.
  const inHeader = refsIn(grid.header.text);
  const isIssueColumn = (name = ''): boolean =>
    COLUMNS.number.test(name.replace(/ [ab12]$/, '')) || COLUMNS.counterpart.test(name);
  const recommendationColumn = columnOf(grid, 'recommendation');
  const adviceColumn = recommendationColumn < 0 ? columnOf(grid, 'notes') : recommendationColumn;

  return grid.rows.map((row) => {
    const cells = cellsOf(row);
    const issueCells = cells.filter((_, column) => isIssueColumn(grid.columns[column]));
    const numberCell = cells[columnOf(grid, 'number')];
    const named = [numberCell, ...issueCells].flatMap((cell) => refsInCell(cell?.text ?? ''));
    const recommendation = cells[adviceColumn] ?? { start: row.end, end: row.end, text: '' };
    return {
      refs: [...named, ...refsIn(row.text), ...inHeader],
      recommendation,
      isRecommended: !isBlank(withoutMarkup(recommendation.text).replace(UNDECIDED, '')),
    };
  });
}

/** In a column of issues, a bare number is one too. */
function refsInCell(cell: string): IssueRef[] {
  const refs = refsIn(cell);
  const leading = (/^[#\d\s,;&/]+/.exec(plainText(cell))?.[0].match(/\d+/g) ?? []).map(
    (digits) => refs.find(({ number }) => number === Number(digits)) ?? { number: Number(digits) },
  );
  return [...leading, ...refs];
}

/** The text before and from the pattern, if the text says it and does not take it back. */
function affirmed(text: string, pattern: RegExp): [before: string, from: string] | undefined {
  const plain = normalized(withoutMarkup(text));
  const match = pattern.exec(plain);
  if (!match) return undefined;
  const [before, from] = [plain.slice(0, match.index), plain.slice(match.index)];
  return NEGATED.test(before.slice(-50)) || DENIED.test(from.slice(match[0].length))
    ? undefined
    : [before, from];
}

function keepsSeparate(text: string): boolean {
  return affirmed(text, /\bsepar|\bkeep both\b/) !== undefined;
}

export function advisesMerge({ recommendation }: DuplicateNote): boolean {
  return affirmed(recommendation.text, MERGE) !== undefined && !keepsSeparate(recommendation.text);
}

export function advisesClosing({ recommendation: { text } }: DuplicateNote): boolean {
  return (
    affirmed(text, /\b(?:close|closing|fermer)\b(?! (?:enough|match|in|but))/) !== undefined &&
    !keepsSeparate(text)
  );
}

/** The marks in issues' own rows, in recommendations, and in lists of exclusions. */
export function duplicateMarksOf(
  files: readonly SourceFile[],
  rows: readonly IssueRow[],
): DuplicateMark[] {
  const excluded = files
    .flatMap((file) => layoutOf(file).lines)
    .filter((line) => isUnder(line, HEADINGS.notInSprint))
    .filter((line) => isUnder(line, HEADINGS.duplicates) || affirmed(line.text, DUPLICATE_MARK))
    .flatMap(({ text }) => {
      const [issue, original] = refsIn(text);
      return issue ? { issue, original, isMerge: false } : [];
    });
  return [
    ...rows.flatMap(marksInRow),
    ...files.flatMap((file) => duplicateNotesOf(file)).flatMap(marksInNote),
    ...excluded,
  ];
}

function marksInRow(issue: IssueRow): DuplicateMark[] {
  const [notes, status] = [issue.cells.notes?.text ?? '', issue.cells.status?.text ?? ''];
  const duplicate =
    affirmed(`${notes}; ${status}`, DUPLICATE_MARK) ??
    affirmed(status, /\b(?:duplicate|doublon)\b/);
  const merge = affirmed(`${notes}; ${status}`, /\b(?:merged? into|fusionnee? dans) \S{0,200}?\d/);
  const [, from] = duplicate ?? merge ?? [];
  return from === undefined ? [] : [{ issue, original: refsIn(from)[0], isMerge: !duplicate }];
}

/** Unless the words say otherwise, the note's first issue is the one that goes. */
function marksInNote({ refs, recommendation: { text } }: DuplicateNote): DuplicateMark[] {
  const duplicate = affirmed(text, DUPLICATE_MARK);
  const [before, from] =
    duplicate ?? (keepsSeparate(text) ? undefined : affirmed(text, MERGE)) ?? [];
  if (before === undefined || from === undefined) return [];
  const [merged = '', target = ''] = duplicate ? ['', from] : from.split(MERGE_TARGET);
  const [named] = refsIn(target);
  const isOther =
    (than: IssueRef | undefined) =>
    (ref: IssueRef): boolean =>
      ref.number !== than?.number || !isSameRepository(ref.repository, than.repository);
  // In "merge #2 and #1", neither is named as the one that stays.
  const goers = target === '' ? refsIn(merged).slice(0, 1) : refsIn(merged);
  const [subject = refs.find(isOther(named))] = refsIn(before).filter(isOther(named));
  return (goers.length > 0 ? goers : [subject ?? []].flat()).map((issue) => ({
    issue,
    original: named ?? refs.find(isOther(issue)),
    isMerge: !duplicate,
  }));
}
