/** The work that an ADR's checklist or the ledger lists, and that has no brief yet. */

import type { Block } from '../../../../markdown/blocks';
import { afterMarks, checkboxOf, withoutLeadingMarks } from '../../../../markdown/marks';
import { plainText } from '../../../../markdown/plainText';
import { blocksUnder, sectionsTitled } from '../../../../markdown/sections';
import { cellsOf } from '../../../../markdown/tables';
import type { Project } from '../../../../project/project';
import { catalogOf } from '../../../../specs/gzkit';
import type { Adr } from '../../../../specs/gzkit/adr';
import { CHECKLIST } from '../../../../specs/gzkit/documents/checklist';
import { findIds, shortId, versionOf } from '../../../../specs/gzkit/ids';
import { ledgerOf } from '../../../../specs/gzkit/ledger';
import { linkObpis, type ObpiLink } from '../../../../specs/gzkit/linkage';
import { insert, insertParagraphs, type TextEdit } from '../../../../text/edit';
import { capitalize } from '../../../../text/wording';

export interface PlannedWork {
  readonly id: string;
  /** Empty if neither its row nor its id has any words. */
  readonly title: string;
  /** What the ADR needs for its checklist to name the work. */
  readonly edits: readonly TextEdit[];
}

export function plannedWorkOf(project: Project, adr: Adr): PlannedWork[] {
  const links = linkObpis(catalogOf(project), adr);
  const numbered = links
    .filter(({ id, brief }) => !brief && isObpiId(id))
    .map((link) => {
      const [id, title] = [link.id, titleOfWork(adr, link)];
      return { id, title, edits: link.rows.length > 0 ? [] : [addRow(adr, id, title)] };
    });
  return [...numbered, ...unnumberedWork(project, adr)];
}

/** From the OBPI's row, or else from the slug of its id. */
export function titleOfWork(adr: Adr, { id, rows: [claim] }: ObpiLink): string {
  const offset = claim ? adr.file.offsetAt(claim.location.range.start) : -1;
  const row = rowsOf(adr).find(({ start, end }) => start <= offset && offset < end);
  const slug = id.slice(shortId(id).length + 1).replace(/[-_]/g, ' ');
  return (row ? titleOf(row) : '') || capitalize(slug);
}

/** The ledger may hold any text as an id, and a brief's id becomes the name of its file. */
export function isObpiId(id: string): boolean {
  return id.startsWith('OBPI-') && findIds(id)[0]?.id === id;
}

/** Work under the next number that no brief, row or ledger entry has. */
export function newWork(project: Project, adr: Adr, title: string): PlannedWork {
  const id = idOf(adr, Math.max(0, ...takenNumbers(project, adr)) + 1);
  return { id, title, edits: [addRow(adr, id, title)] };
}

/**
 * The open boxes with no id. In gzkit, the third box belongs to the third OBPI, unless another box
 * names that OBPI.
 */
function unnumberedWork(project: Project, adr: Adr): PlannedWork[] {
  const taken = takenNumbers(project, adr);
  const boxes = rowsOf(adr).filter(({ checkbox, depth }) => checkbox && depth === 1);
  const named = boxes.map(({ text }) => /OBPI-(?:\d+\.\d+\.\d+-)?(\d+)/i.exec(text)?.[1]);
  const isNamed = (number: number): boolean => named.some((digits) => Number(digits) === number);
  let last = Math.max(boxes.length, ...taken);
  return boxes.flatMap((row, index) => {
    const [place, title] = [index + 1, titleOf(row)];
    const hasObpi = named[index] !== undefined || (taken.includes(place) && !isNamed(place));
    if (row.checkbox?.isTicked || hasObpi || title === '') return [];
    const id = idOf(adr, taken.includes(place) ? ++last : place);
    return { id, title, edits: [insert(adr.file, afterMarks(row).start, `${id}: `)] };
  });
}

function takenNumbers(project: Project, adr: Adr): number[] {
  const ids = [
    ...catalogOf(project).briefs(),
    ...ledgerOf(project).obpis.values(),
    ...rowsOf(adr).flatMap(({ text }) => findIds(text)),
    ...linkObpis(catalogOf(project), adr),
  ].map(({ id }) => id);
  return ids.filter((id) => isObpiId(id) && versionOf(id) === versionOf(adr.id)).map(numberOf);
}

export function numberOf(id: string): number {
  return Number(shortId(id).split('-').at(-1));
}

function idOf(adr: Adr, number: number): string {
  return `OBPI-${versionOf(adr.id)}-${String(number).padStart(2, '0')}`;
}

function rowsOf({ file }: Adr): Block[] {
  return blocksUnder(file, CHECKLIST).filter(({ kind }) => kind === 'item' || kind === 'row');
}

/** A row's words, without its box and its OBPI's id. Of a table's row, the first cell with words. */
function titleOf(row: Block): string {
  const parts = row.kind === 'row' ? cellsOf(row).filter(({ text }) => !checkboxOf(text)) : [row];
  const titles = parts.map(({ text }) =>
    withoutLeadingMarks(plainText(text))
      .replace(/ ?[([]?OBPI-\d[\w.-]*[)\]]?/i, '')
      .replace(/^[ :—–-]+/, ''),
  );
  return titles.find((title) => /\p{L}/u.test(title)) ?? '';
}

function addRow(adr: Adr, id: string, title: string): TextEdit {
  const { file } = adr;
  const row = `- [ ] ${[shortId(id), title].filter(Boolean).join(': ')}`;
  const last = rowsOf(adr).at(-1);
  if (last)
    return insert(file, file.lineAt(last.end).end, `${last.kind === 'row' ? '\n' : ''}\n${row}`);
  const heading = sectionsTitled(file, CHECKLIST)[0]?.heading;
  return heading
    ? insert(file, file.lineAt(heading.end).end, `\n\n${row}`)
    : insertParagraphs(file, undefined, `## Checklist\n\n${row}`);
}
