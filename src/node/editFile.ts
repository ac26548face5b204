import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { applyToSaved, type TextEdit } from '../core/text/edit';
import { SourceFile } from '../core/text/sourceFile';
import { causeOf } from './fileErrors';
import { isInside } from './roots';
import { CHANGED_MEANWHILE, writeFile, WriteError } from './write';

/** Edits a file only while it holds the text that the edits were made for. Throws a `WriteError`. */
export function editFile(root: string, file: SourceFile, edits: readonly TextEdit[]): void {
  const path = join(root, file.path);
  const saved = readForEdit(root, file);
  const isUnchanged = (): boolean => readFileSync(path).equals(saved);
  writeFile(path, applyToSaved(saved.toString(), edits), { name: file.path, isUnchanged });
}

function readForEdit(root: string, file: SourceFile): Buffer {
  const path = join(root, file.path);
  try {
    if (!isInside(realpathSync(root), realpathSync(path)))
      throw new Error('it is a link to a file outside the project');
    const saved = readFileSync(path);
    // Writing UTF-8 over another encoding would change more than was asked for.
    if (!isUtf8(saved)) throw new Error('it is not UTF-8');
    if (new SourceFile(path, saved.toString()).text !== file.text)
      throw new Error(CHANGED_MEANWHILE);
    return saved;
  } catch (cause) {
    throw new WriteError(file.path, causeOf(cause), { cause });
  }
}
