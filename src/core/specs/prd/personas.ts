import type { Passage } from '../../markdown/prose';
import { readable } from '../../markdown/readable';
import type { Section } from '../../markdown/sections';
import { cellUnder, tablesIn } from '../../markdown/tables';
import type { Prd } from './prd';

/** Each persona's name, and its full description. */
export function personasIn(
  prd: Prd,
  { blocks, heading }: Section,
): { name: Passage; text: string }[] {
  const rows = tablesIn(blocks)
    .filter(({ columns }) => columns.some((column) => /persona|^user|^name/i.test(column)))
    .flatMap((table) =>
      table.rows.map((row) => ({
        name: cellUnder(table, row, /persona|^user|^name/i) ?? row,
        text: row.text,
      })),
    );
  if (rows.length > 0) return rows;
  const headings = blocks.filter(
    ({ kind, depth }) => kind === 'heading' && depth === heading.depth + 1,
  );
  const entries =
    headings.length > 0
      ? headings
      : blocks.filter(
          ({ kind, depth, text }) =>
            (kind === 'item' && depth === 1) || (kind === 'paragraph' && text.startsWith('**')),
        );
  return entries.map((entry, index) => {
    const name = /^(?:\*\*[^*]+\*\*|[^:—–(\n]+)/.exec(entry.text)?.[0].trimEnd() ?? entry.text;
    const end = entries[index + 1]?.start ?? blocks.at(-1)?.end ?? entry.end;
    return {
      name: { start: entry.start, end: entry.start + name.length, text: name },
      text: readable(prd.file).slice({ start: entry.start, end }),
    };
  });
}
