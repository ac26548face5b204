import { remember } from '../../memoize';
import { escapeRegExp } from '../../text/wording';

const globs = new Map<string, RegExp>();

/** Matches a whole text, in any case. `*` is any text and `#` is a number. */
export function matchesGlob(glob: string, text: string): boolean {
  const compile = (): RegExp =>
    new RegExp(`^${escapeRegExp(glob).replaceAll('\\*', '.*').replaceAll('#', '\\d+')}$`, 'i');
  return remember(globs, glob, compile).test(text);
}

/** Matches any of the phrases as whole words. A `*` matches the rest of a word. */
export function anyPhrase(phrases: readonly string[], flags = 'i'): RegExp {
  const sources = phrases.map((phrase) =>
    escapeRegExp(phrase).replaceAll('\\*', '\\w*').replaceAll(' ', '\\s+'),
  );
  return new RegExp(`(?<![\\w-])(?:${sources.join('|')})(?![\\w-])`, flags);
}
