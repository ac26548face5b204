/** The text that readers and rules see: what the author meant, at the positions where they wrote it. */

import { memoize } from '../memoize';
import { SourceFile } from '../text/sourceFile';
import { frontMatterOf } from './frontMatter';

const ODD_SPACE = /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g;
const ODD_HYPHEN = /[\u2010\u2011\u2212\ufe63\uff0d]/g;
/** An editor turns the hyphens of `FR-01` into dashes. The dash in `FR-01–FR-05` is a range. */
const DASHED_ID = /\b[A-Z]{1,8}(?:[\u2012\u2013]\d[\d.]*)+/g;
const ODD_CHARACTER = /[\u00a0\u2000-\u200a\u2010-\u2013\u202f\u205f\u2212\u3000\ufe63\uff0d]/;

const UNDERSCORED = /(?<![\w`/\\])(__?)(?=[^\s_])([^_\n]{1,200})(?<=\S)\1(?![\w`/])/g;
const ID_AT_AN_END = /^[A-Z]{1,8}(?:-[A-Z]+)*-?\d|\b[A-Z]{1,8}-?\d[\d.-]*$/;

const SUPPRESSION = /(?<!`)<!--\s{0,9}specwarden-disable(?:(?!<!--)[^]){0,1200}?-->/gi;
const YAML_SUPPRESSION = /# {0,9}specwarden-disable.*/gi;
/** Stands for each character of a suppression comment. Markdown forbids it in a document. */
const HIDDEN = '\0';

/**
 * The file with plain hyphens, spaces and emphasis, and with its suppression comments blanked out.
 * No offset moves. Blocks are cut from this text, and a rule that looks beyond its block reads it too.
 */
export const readable = memoize((file: SourceFile): SourceFile => {
  const text = maskedText(file).replaceAll(HIDDEN, ' ');
  return text === file.text ? file : new SourceFile(file.path, text);
});

/** Look-alikes of the hyphen and the space, replaced one for one. */
export function withPlainCharacters(text: string): string {
  if (!ODD_CHARACTER.test(text)) return text;
  return text
    .replace(ODD_SPACE, ' ')
    .replace(ODD_HYPHEN, '-')
    .replace(DASHED_ID, (id) => id.replace(/[\u2012\u2013]/g, '-'));
}

/** To a pattern, the underscores of `_FR-01_` are part of the word. Names such as `__init__` stay. */
function withStarsForEmphasis(markdown: string): string {
  return markdown.replace(UNDERSCORED, (whole, marks: string, words: string) =>
    ID_AT_AN_END.test(words) || (marks === '__' && words.includes(' '))
      ? whole.replaceAll('_', '*')
      : whole,
  );
}

const WITH_ITS_SPACE = new RegExp(`(?:\\n[ \\t>]{0,40}| )?${SUPPRESSION.source}`, 'gi');

/** The text as it was before anyone added a suppression. Unlike `readable`, this moves offsets. */
export function withoutSuppressions(markdown: string): string {
  return markdown.replace(WITH_ITS_SPACE, '');
}

const maskedText = memoize((file: SourceFile): string => {
  const text = withStarsForEmphasis(withPlainCharacters(file.text));
  if (!/specwarden-disable/i.test(text)) return text;
  const hide = (comment: string): string => comment.replace(/[^\n]/g, HIDDEN);
  const { end } = frontMatterOf(file);
  return (
    text.slice(0, end).replace(YAML_SUPPRESSION, hide) + text.slice(end).replace(SUPPRESSION, hide)
  );
});

export interface ParserInput {
  readonly text: string;
  /** The index in the file of a line of `text`. */
  readonly lineInFile: (line: number) => number;
}

const PASTED_BULLET = /^([ \t]{0,40})[•◦▪‣●](?=[ \t])/gm;
const MARKER_WITHOUT_SPACE = /^(#{2,6}(?=[^\s#])|[ \t]{0,40}[*+-](?=\[[ xX]?\] ))/gm;
const ONLY_HIDDEN = /^[ \t>]*\0[\0 \t]*$/;
const LEADING_HIDDEN = /^([ \t>]*(?:(?:[*+-]|\d{1,9}[.)]) +)?)\0[\0 ]*/;

/**
 * What the markdown parser is given. It has no front matter, and its list and heading marks are
 * mended. A line that holds only a suppression is left out, as it would end a table or a list.
 */
export function parserInputOf(file: SourceFile): ParserInput {
  const { end } = frontMatterOf(file);
  const masked = maskedText(file);
  const text =
    masked.slice(0, end).replace(/[^\n]/g, '') +
    masked.slice(end).replace(PASTED_BULLET, '$1-').replace(MARKER_WITHOUT_SPACE, '$1 ');
  if (!text.includes(HIDDEN)) return { text, lineInFile: (line) => line };

  const kept = [...text.split('\n').entries()].filter(([, line]) => !ONLY_HIDDEN.test(line));
  return {
    text: kept
      .map(([, line]) => line.replace(LEADING_HIDDEN, '$1').replaceAll(HIDDEN, ' '))
      .join('\n'),
    lineInFile: (line) => kept[line]?.[0] ?? file.lines().length,
  };
}
