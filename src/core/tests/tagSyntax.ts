import { findIds, type GzkitId } from '../specs/gzkit/ids';
import { spanOfMatch, type Span } from '../text/position';
import { blankOut } from '../text/wording';

/** One `@covers` and the REQs that it lists. */
export interface TagText extends Span {
  readonly requirements: readonly GzkitId[];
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
  const requirements = findIds(code, base).filter(({ kind }) => kind === 'REQ');
  return [{ start: base, end: base + code.trimEnd().length, requirements }];
}

/** The tags in a comment or docstring that begins at offset `base`. */
export function tagsInProse(text: string, base: number): TagText[] {
  const keywords = [...text.matchAll(KEYWORD)].map((match) => spanOfMatch(match));
  return keywords.map((keyword, index) => {
    const rest = text.slice(keyword.end, keywords[index + 1]?.start);
    const listed: GzkitId[] = [];
    let end = keyword.end;
    for (const mention of findIds(rest, base + keyword.end)) {
      if (!SEPARATOR.test(text.slice(end, mention.start - base))) break;
      listed.push(mention);
      end = mention.end - base;
    }
    if (/^\s*\(/.test(rest)) end += CLOSING.exec(text.slice(end))?.[0].length ?? 0;
    // An ADR or OBPI may be listed too, but covers none of its REQs.
    const requirements = listed.filter(({ kind }) => kind === 'REQ');
    return { start: base + keyword.start, end: base + end, requirements };
  });
}
