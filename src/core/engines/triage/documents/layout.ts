/** A report or proposal as lines and tables, each with the headings that it stands under. */

import { blocksOf, type Block } from '../../../markdown/blocks';
import { afterMarks, headingText, withoutEmoji } from '../../../markdown/marks';
import { blankComments, plainText } from '../../../markdown/plainText';
import { findAll, subPassage, trimmed, type Passage } from '../../../markdown/prose';
import { BOLD_LINE, sectionsOf } from '../../../markdown/sections';
import { cellsOf } from '../../../markdown/tables';
import { memoize } from '../../../memoize';
import type { SourceFile } from '../../../text/sourceFile';
import { blankOut } from '../../../text/wording';
import { COLUMNS, normalized, type Column } from './vocabulary';

export interface UnderHeadings {
  /** The enclosing headings, normalized, outermost first. Excludes the document's title. */
  readonly headings: readonly string[];
}

/** A line with its emphasis and backticks blanked out. */
export interface TextLine extends Passage, UnderHeadings {
  readonly block: Block;
}

export interface Grid extends UnderHeadings {
  readonly header: Block;
  /** The normalized column names. */
  readonly columns: readonly string[];
  readonly rows: readonly Block[];
}

export interface ReportLayout {
  /** Without code, comments, or checklists, which are the author's claims and never evidence. */
  readonly lines: readonly TextLine[];
  readonly checklist: readonly TextLine[];
  readonly grids: readonly Grid[];
}

export const layoutOf = memoize((file: SourceFile): ReportLayout => {
  const lines: TextLine[] = [];
  const checklist: TextLine[] = [];
  const grids: (Grid & { rows: Block[] })[] = [];
  const title = blocksOf(file).find(({ kind }) => kind === 'heading');
  let openHeadings: Block[] = [];
  let headings: string[] = [];
  let rows: Block[] | undefined;

  function open(heading: Block): void {
    rows = undefined;
    openHeadings = [...openHeadings.filter(({ depth }) => depth < heading.depth), heading];
    headings = openHeadings.map(({ text }) => normalized(headingText(text)));
  }
  // A document with no headings below its title has bold lines in their place.
  const boldHeadings = new Map(
    sectionsOf(file)
      .filter(({ isBold }) => isBold)
      .map(({ heading }) => [file.lineAt(heading.start).index, heading]),
  );

  for (const block of blocksOf(file)) {
    if (block.kind === 'heading' && block !== title) open(block);
    if (block.kind === 'header') {
      const columns = cellsOf(block).map(({ text }) => normalized(withoutEmoji(plainText(text))));
      rows = [];
      grids.push({ header: block, columns, rows, headings: [...headings, ...captionOf(lines)] });
    } else if (isProse(block)) {
      for (const line of linesIn(block)) {
        const boldHeading = boldHeadings.get(file.lineAt(line.start).index);
        if (boldHeading) open(boldHeading);
        // Unlike markdown, keep rows that follow a blank line, and leave out a sentence below a table.
        const isRow = block.kind === 'row' ? line.text.includes('|') : line.text.startsWith('|');
        if (rows && isRow) rows.push({ ...block, ...line, kind: 'row' });
        else lines.push({ ...line, text: withoutMarkup(line.text), block, headings });
      }
    } else if (block.checkbox) {
      const words = afterMarks(block);
      checklist.push({ ...words, text: withoutMarkup(words.text), block, headings });
    }
  }
  return { lines, checklist, grids };
});

function isProse({ kind, checkbox }: Block): boolean {
  if (kind === 'item') return !checkbox || checkbox.isSymbol;
  return kind === 'heading' || kind === 'paragraph' || kind === 'row';
}

function linesIn(block: Block): Passage[] {
  const visible = { ...block, text: blankComments(block.text) };
  return findAll(visible, /[^\n]+/g).map((line) => trimmed(subPassage(visible, line)));
}

/** Blanks out emphasis, backticks, a quote mark, struck text and `{this | or that}` placeholders. */
export function withoutMarkup(text: string): string {
  return blankOut(text, /~~[^~]+~~|<(del|s)>[^<>]*<\/\1>|[*`]|\b_+|(?<!_)_+\b|^>|\{[^{}]*\}/g);
}

/** A short label such as "**Excluded:**" above a table counts as its heading. */
function captionOf(lines: readonly TextLine[]): string[] {
  const { block, start, text = '' } = lines.at(-1) ?? {};
  const isLabel =
    block?.kind === 'paragraph' &&
    block.start === start &&
    (block.text.search(BOLD_LINE) === 0 || /^[^.:]{1,40}:$/.test(block.text));
  return isLabel ? [normalized(headingText(text))] : [];
}

export function isUnder({ headings }: UnderHeadings, pattern: RegExp): boolean {
  return headings.some((heading) => pattern.test(heading));
}

/** -1 when the table has no such column. */
export function columnOf({ columns }: Grid, column: Column): number {
  return columns.findIndex((name) => COLUMNS[column].test(name));
}

export function isBlank(cell: string): boolean {
  return !/[\p{L}\p{N}]/u.test(cell);
}
