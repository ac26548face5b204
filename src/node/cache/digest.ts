import { createHash } from 'node:crypto';
import { remember } from '../../core/memoize';
import type { SourceFile } from '../../core/text/sourceFile';

const fileDigests = new WeakMap<SourceFile, string>();

export function digest(parts: readonly string[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 32);
}

/** Of the path and the text. */
export function digestOf(file: SourceFile): string {
  return remember(fileDigests, file, () => digest([file.path, file.text]));
}

/** For a file whose digest is known without reading it. */
export function withDigest(file: SourceFile, known: string): SourceFile {
  fileDigests.set(file, known);
  return file;
}
