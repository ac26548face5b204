/** What people put before and around the words that matter: task boxes, emoji, numbers and anchors. */

import { oneLine } from '../text/wording';
import { plainText } from './plainText';
import { find, subPassage, type Passage } from './prose';

export interface Checkbox {
  readonly isTicked: boolean;
  /** What the box holds, such as `x` or `~`, and empty for an empty box. For a symbol, the symbol. */
  readonly mark: string;
  /** A symbol such as ✅ stands in for the box. It may be only decoration. */
  readonly isSymbol: boolean;
}

/** Pattern source for a task box, also `[~]`, `[]` and `\[x\]`. A link such as `[x](url)` is none. */
export const CHECKBOX = String.raw`\\?\[ {0,3}(?:[-xX~/!?>✓✔✅✗❌]\ufe0f? {0,3})?\\?\](?![(\[])`;
/** Symbols, their joiners and their shortcodes. It names UTF-16 units, so it needs no `u` flag. */
const EMOJI = String.raw`(?:\u200d|\ufe0f|[\u200b\u200c\u203c\u2049\u2139\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff]|[\ud83c-\ud83e][\udc00-\udfff]|(?<![\w:]):[a-z][a-z\d_]{0,40}:(?![\w:]))`;
const ANCHOR = String.raw`<a (?:id|name)=[^<>]{1,100}>(?:</a>)?`;
/** Pattern source for all that may stand before a line's first word. It also matches nothing. */
export const LEADING_MARKS = String.raw`(?:(?:${CHECKBOX}|${EMOJI}|${ANCHOR}) {0,9}){0,12}`;

const LEADING_BOX = new RegExp(`^${CHECKBOX}`);
const LEADING_SYMBOL = /^(?:[✅☑✔✓☒☐⬜❌]|:(?:white_check_mark|heavy_check_mark):)/;
const TICK = /^[xX✅☑✔✓☒]|check_mark/;
const MARKS_AT_START = new RegExp(`^${LEADING_MARKS}`);
const ANY_EMOJI = new RegExp(String.raw`[\d#*]\ufe0f?\u20e3|${EMOJI}`, 'g');

/** The box that a text begins with. */
export function checkboxOf(text: string): Checkbox | undefined {
  const box = LEADING_BOX.exec(text)?.[0].replace(/[\\[\] ]/g, '');
  const mark = box ?? LEADING_SYMBOL.exec(text)?.[0];
  if (mark === undefined) return undefined;
  return { isTicked: TICK.test(mark), mark, isSymbol: box === undefined };
}

/** The passage from its first word on, past any box, emoji or anchor. */
export function afterMarks(passage: Passage): Passage {
  const start = find(passage, MARKS_AT_START)?.end ?? passage.start;
  return subPassage(passage, { start, end: passage.end });
}

export function withoutLeadingMarks(text: string): string {
  return text.replace(MARKS_AT_START, '');
}

export function withoutEmoji(text: string): string {
  return oneLine(text.replace(ANY_EMOJI, ''));
}

const HEADING_MARKUP =
  /\{ ?[#:][^{}]*\}|<\/?(?:a|b|br|em|font|i|img|small|span|strong|u)\b[^<>]*>|¶/gi;
/** `2.1`, `3)`, `(4)`, `IV.`, `B.`, `Section 5:`, `§6` and `七、`, with any dash after it. */
const NUMBERING =
  /^(?:(?:section |part |§ ?)?\d+(?:\.\d+)*(?:[.):]? |[.)、．](?=\p{L}))|\(\d+\) |(?:[IVX]{1,5}|[A-Z])[.)] |[一二三四五六七八九十]{1,3}、 ?)(?:[-–—|] )?/iu;

/** A heading's words, without markup, emoji, anchor, numbering or a closing colon. */
export function headingText(markdown: string): string {
  return withoutEmoji(plainText(markdown.replace(HEADING_MARKUP, '')))
    .replace(NUMBERING, '')
    .replace(/ ?[:：]$/, '');
}

/** A title without the extra words after it: "Risks" for "Risks (draft)" and "Risks — for review". */
export function topicOf(title: string): string {
  const end = title.search(/ ?[(（[—]| [-–|] |[:：]/);
  return end > 0 ? title.slice(0, end) : title;
}
