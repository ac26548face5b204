import type { Span } from '../text/position';
import { NEAR } from '../text/sourceFile';

/** A piece of a file's text, with its offsets in the file. */
export interface Passage extends Span {
  readonly text: string;
}

export interface Hit extends Span {
  readonly match: RegExpExecArray;
}

/** Replaces each character of a code span. Matches neither `\s` nor `\w`. */
export const CODE = '¤';

const MARKUP =
  /<!--(?:(?!<!--)[^])*?-->|(`{1,9})[^`]+\1|\]\([^()\s]*\)|\n[ \t>]*|\*+|\b_+|(?<!_)_+\b/g;

/** Blanks out markup and hides code, keeping all offsets, so that patterns see only words. */
export function proseOf({ start, end, text }: Passage): Passage {
  const hide = (markup: string): string =>
    (markup.startsWith('`') ? CODE : ' ').repeat(markup.length);
  return { start, end, text: text.replace(MARKUP, hide) };
}

export function wholeOf({ text }: { readonly text: string }): Passage {
  return passageAt(text);
}

export function passageAt(text: string, start = 0): Passage {
  return { start, end: start + text.length, text };
}

export function subPassage(passage: Passage, { start, end }: Span): Passage {
  return { start, end, text: passage.text.slice(start - passage.start, end - passage.start) };
}

export function trimmed(passage: Passage): Passage {
  const start = passage.end - passage.text.trimStart().length;
  return subPassage(passage, { start, end: start + passage.text.trim().length });
}

export function find(passage: Passage, pattern: RegExp): Hit | undefined {
  const match = pattern.exec(passage.text);
  return match ? hitOf(match, passage) : undefined;
}

/** The pattern must be global. Unlike `matchAll`, this does not copy it, which is most of the cost. */
export function findAll(passage: Passage, pattern: RegExp): Hit[] {
  const hits: Hit[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(passage.text); match; match = pattern.exec(passage.text)) {
    hits.push(hitOf(match, passage));
    if (match[0] === '') pattern.lastIndex++;
  }
  return hits;
}

function hitOf(match: RegExpExecArray, { start }: Span): Hit {
  return { start: start + match.index, end: start + match.index + match[0].length, match };
}

/** End punctuation, with any quotes, emphasis and footnote marks after it, before a new sentence begins. */
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|cf|approx|Dr|Mr|Ms|No))[.!?]["'”’)*_]*(?:\[\^[^\]\s]+\])*(?=\s+[^\sa-z])|[。！？]/g;

export function sentencesOf(passage: Passage): Passage[] {
  const ends = [...findAll(passage, SENTENCE_END).map(({ end }) => end), passage.end];
  return ends
    .map((end, index) =>
      trimmed(subPassage(passage, { start: ends[index - 1] ?? passage.start, end })),
    )
    .filter(({ text }) => text !== '');
}

/** The sentence around a span. Looks only `NEAR` characters each way, so many calls stay linear. */
export function sentenceAround(passage: Passage, { start, end }: Span): Passage {
  const near = subPassage(passage, {
    start: Math.max(passage.start, start - NEAR),
    end: Math.min(passage.end, end + NEAR),
  });
  return sentencesOf(near).find((each) => each.end >= end) ?? near;
}

/** The words of a text in lower case, in any script. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The share of words that two texts have in common, from 0 to 1. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared === 0 ? 0 : shared / (first.size + second.size - shared);
}
