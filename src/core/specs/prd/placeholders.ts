/** A template's blanks that nobody filled in, told apart from links, tags, buttons and formats. */

import { isOwnWords, type Block } from '../../markdown/blocks';
import { afterMarks } from '../../markdown/marks';
import { find, findAll, trimmed, type Hit, type Passage } from '../../markdown/prose';
import { memoize } from '../../memoize';
import type { Span } from '../../text/position';
import type { SourceFile } from '../../text/sourceFile';
import { linesOf, ownWords, pointsOf } from './points';
import type { Prd } from './prd';
import { regionAt } from './regions';

export interface Placeholder extends Span {
  readonly block: Block;
}

const BRACKETED =
  /(?<![\w\]/#=$!\\-])(?:\[([^[\]\n]{2,300})\](?![([\w/])|\{\{?([^{}\n]{2,80})\}\}?|<([A-Za-z][^<>=/@:\n]{2,80})>)/g;
/** Other rules report these, or they are content: a marker, a footnote, an alert or a citation. */
const NO_BLANK =
  /^(?:[\^!@]|tb[dca]\b|todo\b|to[ _]be[ _]|needs clarification|assumption|note\b|source\b|deprecated|removed|[^\p{L}]*$)/iu;
const INSTRUCTION =
  /^(?:your|insert|describe|specify|explain|fill in|briefly|brief (?:title|description|summary))\b.|\S here$|^e\.g\.|\badd before\b|^placeholder$/i;
/** What a template calls its fields. */
const FIELD =
  /^(?:[a-z\d/]+[ _-]){0,3}(?:name|title|date|author|owner|link|url|description|summary|e-?mail|version|number)s?$|^you$|^[YMD/-]{8,10}$/i;
const METADATA_LABEL =
  /^\W{0,6}(?:[\w ]{0,20} )?(?:author|owner|date|created|updated|version|team|lead|manager|stakeholder|reviewer|approver|contact|repository|branch|product|project|by)(?:s|\(s\))?\s{0,4}:\s{0,9}$/i;
const LABEL_OR_NOTHING = /^[^:]{0,60}:\s{0,9}$|^[^\p{L}]{0,12}$/u;
const FORMAT_LABEL = /\b(?:format|pattern|syntax|template|label|button|message|text|example)s?\b/i;
/** The fixed words of a story, a scenario or a requirement. */
const SENTENCE_FRAME =
  /\b(?:[Aa]s an?|I want(?: to)?|so that|Given|When|Then|WHEN|THEN|(?:MUST|SHALL)(?: be able to| allow users to)?)\s{1,9}$/;
const NUMBERED_DUMMY =
  /^(?:\w+ )?(goal|objective|metric|kpi|feature|requirement|risk|dependenc|benefit|assumption|persona|criteri)(?:y|on|a)? #?\d(?:\.| \(e\.g.*)?$/i;
const FILLER =
  /^lorem ipsum\b|\blorem ipsum dolor\b|\b20\d\d-(?:\d\d|XX)-XX\b|\$ARGUMENTS\b|(?<=(?:Date|Created|Updated)\W{1,8})YYYY-MM-DD\s*$/im;
/** It is the whole line, or all that follows an id. After a label it may be what the product shows. */
const PROMISE =
  /(?<=^|\d\W{0,2}[:.]\W{1,4})(?:coming soon|to be written)(?: later)?(?=[.…\s]{0,9}$)/i;
/** With this many sure blanks the PRD came from a template, and other bracketed phrases are blanks too. */
const ENOUGH_TO_GENERALISE = 3;

/** The first placeholder of each line that has one. */
export const placeholdersOf = memoize((prd: Prd): Placeholder[] => {
  const candidates = prd.blocks
    .filter(
      (block) =>
        isOwnWords(block) && /[[{<$]|lorem|YYYY|-XX|coming soon|to be written/i.test(block.text),
    )
    .flatMap((block) =>
      linesOf(block).map((line) => ({ block, words: ownWords(afterMarks(line)) })),
    )
    .map(({ block, words }) => {
      const hits = findAll(words, BRACKETED).filter((hit) => mayBeBlank(prd, hit));
      const sure =
        hits.find((hit) => isBlank(block, words, hit)) ??
        find(words, FILLER) ??
        find(words, PROMISE);
      return { block, sure, likely: hits.find((hit) => isPhrase(contentOf(hit))) };
    });
  const isFromTemplate = candidates.filter(({ sure }) => sure).length >= ENOUGH_TO_GENERALISE;
  const bracketed = candidates.flatMap(({ block, sure, likely }) => {
    const span = sure ?? (isFromTemplate ? likely : undefined);
    return span ? { start: span.start, end: span.end, block } : [];
  });
  return [...bracketed, ...numberedDummies(prd)].sort((a, b) => a.start - b.start);
});

const unfilledBlocks = memoize(
  (prd: Prd) => new Set(placeholdersOf(prd).map(({ block }) => block)),
);

export function isUnfilled(prd: Prd, block: Block): boolean {
  return unfilledBlocks(prd).has(block);
}

function contentOf({ match: [, square, curly, angle] }: Hit): string {
  return (square ?? curly ?? angle ?? '').trim();
}

/** Several words, and no list or Title Case label. */
function isPhrase(content: string): boolean {
  return /^[\p{L}][\p{L}'/-]* (?:[\p{L}'/-]+ ){0,2}\p{Ll}{2}/u.test(content);
}

const linkLabelsOf = memoize(({ text }: SourceFile) => new Set(text.match(/^\[[^\]\n]+\](?=:)/gm)));

function mayBeBlank({ file }: Prd, hit: Hit): boolean {
  const isLink = file.text[hit.end] === '(' || linkLabelsOf(file).has(hit.match[0]);
  const isHtml = /^<(?:\/|(?:br|details|summary|title|link|img|div|span)\b)/.test(hit.match[0]);
  return !isLink && !isHtml && !NO_BLANK.test(contentOf(hit));
}

function isBlank({ kind }: Block, { start, text }: Passage, hit: Hit): boolean {
  const content = contentOf(hit);
  const before = text.slice(Math.max(0, hit.start - start - 100), hit.start - start);
  if (SENTENCE_FRAME.test(before)) return /^\p{Ll}/u.test(content) || isPhrase(content);
  if (kind === 'heading') return FIELD.test(content) || INSTRUCTION.test(content);

  // In a table, only the cell counts.
  const lead = before.replace(/^.*\|/, '');
  const isLast = /^[\s.]{0,9}(?:$|\|)/.test(text.slice(hit.end - start));
  if (FORMAT_LABEL.test(lead)) return false;
  if (INSTRUCTION.test(content)) return true;
  if (!isLast) return false;
  if (METADATA_LABEL.test(lead) && FIELD.test(content)) return true;
  return LABEL_OR_NOTHING.test(lead) && isPhrase(content) && hit.match[0].startsWith('[');
}

/** "Goal 1" under Goals, with nothing below it. */
function numberedDummies(prd: Prd): Placeholder[] {
  return pointsOf(prd).flatMap(({ block, words, details }) => {
    const noun = NUMBERED_DUMMY.exec(words.text)?.[1]?.toLowerCase();
    if (noun === undefined || block.kind !== 'item' || details.length > 0) return [];
    const heading = regionAt(prd.file, block.start)?.section.heading;
    const { start, end } = trimmed(words);
    return heading?.text.toLowerCase().includes(noun) ? { start, end, block } : [];
  });
}
