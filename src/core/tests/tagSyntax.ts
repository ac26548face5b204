import { findAll, passageAt } from '../markdown/prose';
import { findIdMentions } from '../specs/formats';
import type { IdMention } from '../specs/model';
import type { Span } from '../text/position';
import { blankOut } from '../text/wording';

/** One `@covers` and the requirements that it lists. */
export interface TagText extends Span {
  readonly requirements: readonly IdMention[];
  /** What stands where an id should, but is none. */
  readonly malformed: readonly Span[];
}

/** `@covers(`, `@Covers(`, `@module.covers(`, `#[covers(` or `#[covers =`. */
const ANNOTATION = /^(?:@|#\[)\s*(?:\w+(?:\.|::))*covers\s*[(=]/i;
const KEYWORD = /(?<![\w.])@covers\b/gi;
/** What may stand before an id in a list. It runs on to the next line only after `,` or `(`. */
const SEPARATOR = /^[ \t:'"`[]*(?:[(,][\s'"`[*/#]*|(?:and|&)[ \t'"`]+)?$/;
const LIKE_AN_ID = /\bREQ[-_ ]?\d(?:[-._]?[a-z\d])*/gi;
const CLOSING = /^['"`\]]*\)/;

/** The tag in a decorator, annotation or attribute that begins at offset `base`. */
export function tagsInAnnotation(text: string, base: number): TagText[] {
  if (!ANNOTATION.test(text)) return [];
  const code = blankOut(text, /(?:#(?!\[)|\/\/).*/g);
  const mentions = findIdMentions(code, base);
  const requirements = mentions.filter(({ isRequirement }) => isRequirement);
  const span = { start: base, end: base + code.trimEnd().length };
  const malformed = malformedIds(code, base);
  // It may name a constant, whose value is not looked up.
  if (mentions.length + malformed.length === 0)
    malformed.push({ start: base + code.search(/[(=]/) + 1, end: span.end - 1 });
  return [{ ...span, requirements, malformed }];
}

/** The tags in a comment or docstring that begins at offset `base`. */
export function tagsInProse(text: string, base: number): TagText[] {
  const keywords = findAll(passageAt(text), KEYWORD);
  return keywords.map((keyword, index) => {
    const rest = text.slice(keyword.end, keywords[index + 1]?.start);
    const listed: IdMention[] = [];
    let end = keyword.end;
    for (const mention of findIdMentions(rest, base + keyword.end)) {
      if (!SEPARATOR.test(text.slice(end, mention.start - base))) break;
      listed.push(mention);
      end = mention.end - base;
    }
    const malformed = malformedIds(rest, base + keyword.end).filter(
      ({ start }) => start < base + end || SEPARATOR.test(text.slice(end, start - base)),
    );
    if (/^\s*\(/.test(rest)) end += CLOSING.exec(text.slice(end))?.[0].length ?? 0;
    // A whole spec may be listed too, but that covers none of its requirements.
    const requirements = listed.filter(({ isRequirement }) => isRequirement);
    return { start: base + keyword.start, end: base + end, requirements, malformed };
  });
}

/** The words that start like a REQ's id, but are not one from end to end. */
export function malformedIds(text: string, base: number): Span[] {
  return findAll(passageAt(text, base), LIKE_AN_ID)
    .filter(({ match: [word] }) => !findIdMentions(word).some(({ end }) => end === word.length))
    .map(({ start, end }) => ({ start, end }));
}
