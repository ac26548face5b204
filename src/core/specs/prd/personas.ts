import type { Passage } from '../../markdown/prose';
import type { Section } from '../../markdown/sections';
import { cellUnder, tablesIn } from '../../markdown/tables';
import type { Prd } from './prd';

/** Each persona's name, and all that is said with it. */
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
  const leads =
    headings.length > 0
      ? headings
      : blocks.filter(
          ({ kind, depth, text }) =>
            (kind === 'item' && depth === 1) || (kind === 'paragraph' && text.startsWith('**')),
        );
  return leads.map((lead, index) => {
    const name = /^(?:\*\*[^*]+\*\*|[^:—–(\n]+)/.exec(lead.text)?.[0].trimEnd() ?? lead.text;
    const end = leads[index + 1]?.start ?? blocks.at(-1)?.end ?? lead.end;
    return {
      name: { start: lead.start, end: lead.start + name.length, text: name },
      text: prd.file.slice({ start: lead.start, end }),
    };
  });
}
