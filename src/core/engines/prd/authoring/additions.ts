/** Edits that add a section or a question in its proper place and in the document's own style. */

import { cellsOf, formatRow, lastLineOf, tablesIn } from '../../../markdown/tables';
import { renumbered } from '../../../specs/prd/ids';
import type { Prd } from '../../../specs/prd/prd';
import type { CatalogueEntry } from '../../../specs/prd/templates';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import type { PrdContext } from '../inputs/context';

/** Published numbers are never used again, even if their items are gone. */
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

/** The section, holding a TBD and its question if it may not be empty. */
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
  // Two insertions at one place go in as they are listed, so list them in the catalogue's order.
  return prd.template.sections.indexOf(entry) < prd.template.sections.indexOf(questions)
    ? edits
    : edits.reverse();
}

export function addQuestion(prd: Prd, id: string, question: string): TextEdit[] {
  const line = `- **${id}**: ${question}`;
  const part = prd.section('questions');
  if (!part) {
    const entry = prd.template.sections.find(({ role }) => role === 'questions');
    return entry ? [insertSection(prd, entry, line)] : [];
  }

  const table = tablesIn(part.blocks).at(-1);
  if (table) {
    const cells = cellsOf(table.header).map(
      (_, index) => [id, question.replaceAll('|', '\\|')][index] ?? '',
    );
    return [insert(prd.file, lastLineOf(prd.file, table).end, `\n${formatRow(cells)}`)];
  }
  const content = part.blocks.filter(({ kind }) => kind !== 'rule');
  const last = content.at(-1) ?? part.heading;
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
    (part) => part.entry && order.indexOf(part.entry) > order.indexOf(entry),
  );
  const isRuled = prd.sections.some(({ blocks }) => blocks.at(-1)?.kind === 'rule');
  const section = `## ${entry.name}\n\n${body}`;
  return insertParagraphs(
    prd.file,
    next?.start,
    isRuled ? (next ? `${section}\n\n---` : `---\n\n${section}`) : section,
  );
}
