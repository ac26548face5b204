import { memoize, remember } from '../memoize';
import { replace } from '../text/edit';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { closest } from '../text/suggest';
import type { Fix } from './finding';

const guessesAmong = memoize<object, Map<string, string | undefined>>(() => new Map());

/** A sentence to add to a message, and the fix that goes with it. Both are empty if nothing is near. */
export function didYouMean(
  file: SourceFile,
  span: Span,
  options: readonly string[] | ReadonlySet<string>,
  repeats: readonly Span[] = [],
): { hint: string; fix?: Fix } {
  const typed = file.slice(span);
  const meant = remember(guessesAmong(options), typed, () => closest(typed, options));
  if (meant === undefined) return { hint: '' };
  return {
    hint: ` Did you mean ${meant}?`,
    fix: {
      title: `Change to ${meant}`,
      edits: [span, ...repeats].map((each) => replace(file, each, meant)),
    },
  };
}
