/** Edits to a plain ADR's status and links, each in the form that the record already uses. */

import { blocksOf } from '../../../markdown/blocks';
import { setFields } from '../../../markdown/frontMatter';
import { escapeMarkdown } from '../../../markdown/plainText';
import { sectionNamed } from '../../../specs/plainAdr/layout';
import { titleSpan, type PlainAdr } from '../../../specs/plainAdr/plainAdr';
import { insert, insertParagraphs, replace, type TextEdit } from '../../../text/edit';
import { encodePath, folderOf, relativePath } from '../../../text/paths';
import { capitalize } from '../../../text/wording';
import { updateStatus } from './updateStatus';

export function linkTo(target: PlainAdr, from: PlainAdr): string {
  const label =
    from.format === 'nygard' && target.number !== undefined
      ? `${target.number}. ${target.title}`
      : target.id;
  return `[${escapeMarkdown(label)}](${encodePath(relativePath(folderOf(from.file.path), target.file.path))})`;
}

export function setStatus(adr: PlainAdr, text: string): TextEdit[] {
  const { file, status, format } = adr;
  if (status && status.form !== 'front matter') {
    // The status as read takes in an opening `**`, but not the closing one.
    const opening = /^\*\*(?!.*\*\*)/.test(status.text) ? 2 : 0;
    return [replace(file, { start: status.start + opening, end: status.end }, text)];
  }
  if (status ?? format === 'madr') return setFields(file, { status: text });
  if (format === 'log4brains')
    return [insert(file, file.lineAt(titleSpan(adr).end).end, `\n\n- Status: ${text}`)];

  const statusHeading = sectionNamed(file, /^status$/i)?.heading;
  if (statusHeading) return [insert(file, file.lineAt(statusHeading.end).end, `\n\n${text}`)];
  const first = blocksOf(file).find((block) => block.kind === 'heading' && block !== adr.heading);
  return [insertParagraphs(file, first?.start, `## Status\n\n${text}`)];
}

export function markSuperseded(old: PlainAdr, successor: PlainAdr): TextEdit[] {
  const { file, status, format } = old;
  const phrase = `superseded by ${linkTo(successor, old)}`;
  const isCapitalized = status ? /^\P{L}*\p{Lu}/u.test(status.text) : format === 'nygard';
  const text = isCapitalized ? capitalize(phrase) : phrase;
  return status ? updateStatus(file, status, text) : setStatus(old, text);
}

export function noteSupersedes(successor: PlainAdr, old: PlainAdr): TextEdit[] {
  const { file, format } = successor;
  const line = `Supersedes ${linkTo(old, successor)}`;
  const section =
    sectionNamed(file, /^status$/i) ?? sectionNamed(file, /^(?:links|more information)$/i);
  const last =
    section && (section.blocks.findLast(({ kind }) => kind !== 'rule') ?? section.heading);
  const isList = last?.kind === 'item';
  const entry = isList || format === 'log4brains' ? `- ${line}` : line;
  if (last) return [insert(file, file.lineAt(last.end).end, `${isList ? '\n' : '\n\n'}${entry}`)];
  return [
    insertParagraphs(
      file,
      undefined,
      `## ${format === 'madr' ? 'More Information' : 'Links'}\n\n${entry}`,
    ),
  ];
}
