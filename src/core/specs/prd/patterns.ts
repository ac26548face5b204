import { remember } from '../../memoize';
import { escapeRegExp } from '../../text/wording';

const globs = new Map<string, RegExp>();

/** Matches a whole text, in any case. `*` is any text, and `#` a number with or without a space before it. */
export function matchesGlob(glob: string, text: string): boolean {
  return remember(globs, glob, () => anyGlob([glob])).test(text);
}

export function anyGlob(patterns: readonly string[]): RegExp {
  // Globs of the form `*word*` share one scan of the text.
  const isInfix = (glob: string): boolean => /^\*[^*]+\*$/.test(glob);
  const infixes = patterns.filter(isInfix).map((glob) => sourceOf(glob.slice(1, -1)));
  const sources = patterns.filter((glob) => !isInfix(glob)).map(sourceOf);
  if (infixes.length > 0) sources.push(`.*(?:${infixes.join('|')}).*`);
  return new RegExp(`^(?:${sources.join('|')})$`, 'i');
}

function sourceOf(glob: string): string {
  return escapeRegExp(glob).replaceAll('\\*', '.*').replace(/ ?#/g, ' ?[\\d０-９]+');
}

/** Matches any of the phrases as whole words. A `*` matches the rest of a word. */
export function anyPhrase(phrases: readonly string[], flags = 'i'): RegExp {
  const sources = phrases.map((phrase) =>
    escapeRegExp(phrase).replaceAll('\\*', '\\w*').replaceAll(' ', '\\s+'),
  );
  return new RegExp(`(?<![\\w-])(?:${sources.join('|')})(?![\\w-])`, flags);
}
