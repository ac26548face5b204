import { memoize } from '../memoize';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import type { Block } from './blocks';
import { withoutEmoji } from './marks';
import { plainText } from './plainText';
import { findAll, subPassage, trimmed, type Passage } from './prose';

export interface Table {
  readonly header: Block;
  /** The header's cells as plain text, without emoji. */
  readonly columns: readonly string[];
  readonly rows: readonly Block[];
}

export function tablesIn(blocks: readonly Block[]): Table[] {
  const tables: { header: Block; columns: string[]; rows: Block[] }[] = [];
  for (const block of blocks) {
    if (block.kind === 'row') tables.at(-1)?.rows.push(block);
    if (block.kind !== 'header') continue;
    tables.push({
      header: block,
      columns: cellsOf(block).map(({ text }) => withoutEmoji(plainText(text))),
      rows: [],
    });
  }
  return tables;
}

export const cellsOf = memoize((row: Block): readonly Passage[] => {
  const line = trimmed(row);
  const pipes = findAll(line, /(?<!\\)\|/g).map(({ start }) => start);
  const edges = [
    ...(pipes[0] === line.start ? [] : [line.start - 1]),
    ...pipes,
    ...(pipes.at(-1) === line.end - 1 ? [] : [line.end]),
  ];
  return edges
    .slice(1)
    .map((end, index) => trimmed(subPassage(row, { start: (edges[index] ?? 0) + 1, end })));
});

/** The row's cell in the first column whose name matches. */
export function cellUnder(table: Table, row: Block, column: RegExp): Passage | undefined {
  return cellsOf(row)[table.columns.findIndex((name) => column.test(name))];
}

/** Cells are markdown, with any `|` in them escaped already. */
export function formatRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** The line that a new row goes after. */
export function lastLineOf(
  file: SourceFile,
  { header, rows }: { readonly header: Span; readonly rows: readonly Span[] },
): Passage {
  const last = rows.at(-1);
  return last ? file.lineAt(last.start) : file.line(file.lineAt(header.start).index + 1);
}
