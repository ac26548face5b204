import { extensionOf } from '../../text/paths';
import { go } from './go';
import { java } from './java';
import type { Language } from './language';
import { python } from './python';
import { rust } from './rust';
import { javascript, typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [python, typescript, javascript, rust, go, java];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}
