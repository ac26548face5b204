import { findAll, type Passage } from '../../../markdown/prose';
import type { Prd } from '../../../specs/prd/prd';
import { deleteLines, replace, type TextEdit } from '../../../text/edit';
import { encloses, type Span } from '../../../text/position';

/** Deletes some text with the space beside it, or its whole line if nothing else is on it. */
export function deleteText({ file, blocks }: Prd, span: Span): TextEdit {
  const block = blocks.find((each) => encloses(each, span));
  const rest = block
    ? file.slice({ start: block.start, end: span.start }) +
      file.slice({ start: span.end, end: block.end })
    : '';
  if (block && /^[\s*_]*$/.test(rest)) return deleteLines(file, block);

  // Also delete emphasis marks that wrap only this text.
  let { start, end } = span;
  while (/[*_]/.test(file.text[start - 1] ?? '') && file.text[start - 1] === file.text[end])
    [start, end] = [start - 1, end + 1];
  if (start > (block?.start ?? 0) && /\s/.test(file.text[start - 1] ?? '')) start--;
  else if (/\s/.test(file.text[end] ?? '')) end++;
  return replace(file, { start, end }, '');
}

/** The bracketed text that contains a phrase, if any. */
export function asideAround(sentence: Passage, phrase: Span): Span | undefined {
  return findAll(sentence, /\([^()]*\)|\[[^[\]]*\]/g).find((aside) => encloses(aside, phrase));
}

/** Deletes the brackets around a phrase if there are any, and otherwise its sentence. */
export function deleteRemark(prd: Prd, sentence: Passage, phrase: Span): TextEdit {
  // A sentence that defines an item, or is a whole row, holds more than the remark.
  const block = prd.blocks.find((each) => encloses(each, phrase));
  const holdsMore = block?.kind === 'row' || prd.items.some((item) => encloses(sentence, item));
  return deleteText(prd, asideAround(sentence, phrase) ?? (holdsMore ? phrase : sentence));
}
