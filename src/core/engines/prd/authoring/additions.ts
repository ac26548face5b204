/** Edits that add a section or a question in its proper place and in the document's own style. */

import { cellsOf, formatRow, lastLineOf, tablesIn } from '../../../markdown/tables';
import { renumbered } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import type { PrdContext } from '../inputs/context';

/** The next free OQ id. Published numbers are never reused, even if their items were deleted. */
export function nextQuestionId({ prd, published }: PrdContext): string {
  const questions = [...prd.items, ...(published?.prd.items ?? [])].filter(
    ({ kind }) => kind === 'OQ',
  );
  const highest = Math.max(0, ...questions.map(({ numbers: [number = 0] }) => number));
  return renumbered(questions[0]?.id ?? 'OQ-01', highest + 1);
}

export function placeholderFor(name: string, question: string): string {
  return `[TBD — ${name} is not written yet, see ${question}]`;
}

export function questionAbout(name: string): string {
  return `What belongs under ${name}?`;
}

/** Edits that add a section, with a TBD and an open question unless the section may be empty. */
export function addSection(context: PrdContext, entry: CatalogueEntry): TextEdit[] {
  const { prd } = context;
  if (entry.role === 'questions' || entry.role === 'exclusions')
    return [insertSection(prd, entry, 'None.')];
  const questions = prd.template.sections.find(({ role }) => role === 'questions');
  if (!questions) return [insertSection(prd, entry, `[TBD — ${entry.name} is not written yet]`)];

  const id = nextQuestionId(context);
  const edits = [
    insertSection(prd, entry, placeholderFor(entry.name, id)),
    ...addQuestion(prd, id, questionAbout(entry.name)),
  ];
  // Insertions at the same offset apply in array order, so use the catalogue's order.
  return prd.template.sections.indexOf(entry) < prd.template.sections.indexOf(questions)
    ? edits
    : edits.reverse();
}

export function addQuestion(prd: Prd, id: string, question: string): TextEdit[] {
  const line = `- **${id}**: ${question}`;
  const section = prd.section('questions');
  if (!section) {
    const entry = prd.template.sections.find(({ role }) => role === 'questions');
    return entry ? [insertSection(prd, entry, line)] : [];
  }

  const table = tablesIn(section.blocks).at(-1);
  if (table) {
    const cells = cellsOf(table.header).map(
      (_, index) => [id, question.replaceAll('|', '\\|')][index] ?? '',
    );
    return [insert(prd.file, lastLineOf(prd.file, table).end, `\n${formatRow(cells)}`)];
  }
  const content = section.blocks.filter(({ kind }) => kind !== 'rule');
  const last = content.at(-1) ?? section.heading;
  if (content.length === 1 && /^\W*(?:none|no open)\b/i.test(last.text)) {
    return [replace(prd.file, { start: prd.file.lineAt(last.start).start, end: last.end }, line)];
  }
  return [
    insert(
      prd.file,
      prd.file.lineAt(last.end).end,
      `${last.kind === 'item' ? '\n' : '\n\n'}${line}`,
    ),
  ];
}

function insertSection(prd: Prd, entry: CatalogueEntry, body: string): TextEdit {
  const order = prd.template.sections;
  const next = prd.sections.find(
    (section) => section.entry && order.indexOf(section.entry) > order.indexOf(entry),
  );
  const hasDividers = prd.sections.some(({ blocks }) => blocks.at(-1)?.kind === 'rule');
  const text = `## ${entry.name}\n\n${body}`;
  return insertParagraphs(
    prd.file,
    next?.start,
    hasDividers ? (next ? `${text}\n\n---` : `---\n\n${text}`) : text,
  );
}
