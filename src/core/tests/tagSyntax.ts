import { findIdMentions } from '../specs/formats';
import type { IdMention } from '../specs/model';
import { spanOfMatch, type Span } from '../text/position';
import { blankOut } from '../text/wording';

/** One `@covers` and the requirements that it lists. */
export interface TagText extends Span {
  readonly requirements: readonly IdMention[];
}

/** `@covers(`, `@Covers(`, `@module.covers(`, `#[covers(` or `#[covers =`. */
const ANNOTATION = /^(?:@|#\[)\s*(?:\w+(?:\.|::))*covers\s*[(=]/i;
const KEYWORD = /(?<![\w.])@covers\b/gi;
/** What may stand before an id in a list. It runs on to the next line only after `,` or `(`. */
const SEPARATOR = /^[ \t:'"`[]*(?:[(,][\s'"`[*/#]*|(?:and|&)[ \t'"`]+)?$/;
const CLOSING = /^['"`\]]*\)/;

/** The tag in a decorator, annotation or attribute that begins at offset `base`. */
export function tagsInAnnotation(text: string, base: number): TagText[] {
  if (!ANNOTATION.test(text)) return [];
  const code = blankOut(text, /(?:#(?!\[)|\/\/).*/g);
  const requirements = findIdMentions(code, base).filter(({ isRequirement }) => isRequirement);
  return [{ start: base, end: base + code.trimEnd().length, requirements }];
}

/** The tags in a comment or docstring that begins at offset `base`. */
export function tagsInProse(text: string, base: number): TagText[] {
  const keywords = [...text.matchAll(KEYWORD)].map((match) => spanOfMatch(match));
  return keywords.map((keyword, index) => {
    const rest = text.slice(keyword.end, keywords[index + 1]?.start);
    const listed: IdMention[] = [];
    let end = keyword.end;
    for (const mention of findIdMentions(rest, base + keyword.end)) {
      if (!SEPARATOR.test(text.slice(end, mention.start - base))) break;
      listed.push(mention);
      end = mention.end - base;
    }
    if (/^\s*\(/.test(rest)) end += CLOSING.exec(text.slice(end))?.[0].length ?? 0;
    // A whole spec may be listed too, but that covers none of its requirements.
    const requirements = listed.filter(({ isRequirement }) => isRequirement);
    return { start: base + keyword.start, end: base + end, requirements };
  });
}
