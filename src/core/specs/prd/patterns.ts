import { remember } from '../../memoize';
import { escapeRegExp } from '../../text/wording';

const globs = new Map<string, RegExp>();

/** Matches a whole text, in any case. `*` is any text, and `#` a number with or without a space before it. */
export function matchesGlob(glob: string, text: string): boolean {
  return remember(globs, glob, () => anyGlob([glob])).test(text);
}

export function anyGlob(patterns: readonly string[]): RegExp {
  const sources = patterns.map((glob) =>
    escapeRegExp(glob).replaceAll('\\*', '.*').replace(/ ?#/g, ' ?[\\d０-９]+'),
  );
  return new RegExp(`^(?:${sources.join('|')})$`, 'i');
}

/** Matches any of the phrases as whole words. A `*` matches the rest of a word. */
export function anyPhrase(phrases: readonly string[], flags = 'i'): RegExp {
  const sources = phrases.map((phrase) =>
    escapeRegExp(phrase).replaceAll('\\*', '\\w*').replaceAll(' ', '\\s+'),
  );
  return new RegExp(`(?<![\\w-])(?:${sources.join('|')})(?![\\w-])`, flags);
}
