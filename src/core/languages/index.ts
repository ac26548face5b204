import { unique } from '../collections';
import { extensionOf } from '../text/paths';
import { go } from './go';
import { java } from './java';
import type { Language } from './language';
import { python } from './python';
import { rust } from './rust';
import { javascript, typescript } from './typescript';

/** Every supported language, in the order that messages name them. */
export const LANGUAGES: readonly Language[] = [python, typescript, javascript, rust, go, java];

/** The extensions of source files that are not parsed. */
export const OTHER_LANGUAGES: ReadonlySet<string> = new Set(
  'c cc cpp h hpp cs rb php kt kts swift scala dart ex exs lua vue svelte zig'.split(' '),
);

/** The grammars that the build ships. */
export const GRAMMARS: readonly string[] = unique(LANGUAGES.map(({ grammar }) => grammar));

const BY_EXTENSION: ReadonlyMap<string, Language> = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** The line comment prefix of a source or Gherkin file. */
export function lineCommentOf(path: string): string | undefined {
  return extensionOf(path) === 'feature' ? '#' : languageOf(path)?.lineComment;
}
