import { extensionOf } from '../text/paths';
import { go } from './go';
import { java } from './java';
import type { Language } from './language';
import { python } from './python';
import { rust } from './rust';
import { javascript, typescript } from './typescript';

const BY_EXTENSION: ReadonlyMap<string, Language> = new Map(
  [python, typescript, javascript, go, rust, java].flatMap((language) =>
    language.extensions.map((extension) => [extension, language] as const),
  ),
);

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** What begins a comment in a test file. */
export function lineCommentOf(path: string): string | undefined {
  return extensionOf(path) === 'feature' ? '#' : languageOf(path)?.lineComment;
}
