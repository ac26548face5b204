import { replace } from '../text/edit';
import type { Span } from '../text/position';
import type { SourceFile } from '../text/sourceFile';
import { closest } from '../text/suggest';
import type { Fix } from './finding';

/** A sentence to add to a message, and the fix that goes with it. Both are empty if nothing is near. */
export function didYouMean(
  file: SourceFile,
  span: Span,
  options: Iterable<string>,
): { hint: string; fix?: Fix } {
  const meant = closest(file.slice(span), options);
  if (meant === undefined) return { hint: '' };
  return {
    hint: ` Did you mean ${meant}?`,
    fix: { title: `Change to ${meant}`, edits: [replace(file, span, meant)] },
  };
}
