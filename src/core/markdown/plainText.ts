import { blankOut, oneLine } from '../text/wording';

/** A closed comment. The search for its end stops at the next `<!--`, to stay linear. */
export const COMMENT = /<!--(?:(?!<!--)[^])*?-->/g;

/** An unclosed comment runs to the end, as it does in HTML. */
export function withoutComments(markdown: string): string {
  return markdown.replace(/<!--[^]*?(?:-->|$)/g, '');
}

/** Replaces closed comments with spaces, which keeps offsets unchanged. */
export function blankComments(markdown: string): string {
  return blankOut(markdown, COMMENT);
}

/** Inline markdown as plain text: no comments, link targets, emphasis marks or backticks. */
export function plainText(markdown: string): string {
  if (!/[<[`*_]/.test(markdown)) return oneLine(markdown);
  const pieces = withoutComments(markdown)
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .split(/`+/);
  // Odd pieces are code spans, where `*` and `_` are literal.
  return oneLine(
    pieces.map((piece, index) => (index % 2 ? piece : withoutEmphasis(piece))).join(''),
  );
}

function withoutEmphasis(text: string): string {
  // One star is emphasis only in a pair with no space just inside, so "2 * 3" keeps its sign.
  return text.replace(/\*{2,3}|\b_{1,3}|_{1,3}\b/g, '').replace(/\*(?=\S)([^*]+)(?<=\S)\*/g, '$1');
}

/** The anchor that GitHub and VS Code give a heading. */
export function anchorOf(heading: string): string {
  return plainText(heading)
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

/** Makes text safe within a line or a table cell, and leaves it easy to read as source. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>|&~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&');
}

/** The same for text that may begin a line. It makes no heading or list, and no address is linked. */
export function escapeParagraph(text: string): string {
  return escapeMarkdown(text).replace(/^[#+=-]|(?<=^\d{1,9})[.)]|:(?=\/\/)|(?<=www)\./gi, '\\$&');
}

/** Text as inline code, fenced with more backticks than it holds. */
export function codeSpan(text: string): string {
  const line = oneLine(text) || ' ';
  const fence = '`'.repeat(
    1 + Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)),
  );
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}
