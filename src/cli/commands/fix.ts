import { isUtf8 } from 'node:buffer';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../core/collections';
import type { ProjectCheckOptions } from '../../core/service/check';
import { safeFixesOf } from '../../core/service/fixes';
import * as operations from '../../core/service/operations';
import { applyToSaved, type TextEdit } from '../../core/text/edit';
import { SourceFile } from '../../core/text/sourceFile';
import { count } from '../../core/text/wording';
import { isTargeted, projectsIn, type CheckScope } from '../../node/checkTree';
import { causeOf } from '../../node/fileErrors';
import { isInside, toProjectPath } from '../../node/roots';
import { CHANGED_MEANWHILE, writeFile, WriteError } from '../../node/write';

/** A fix that touches another waits for the next pass, as does a file that was saved meanwhile. */
const MAX_PASSES = 10;

/** Returns a note for each file that was changed or skipped. */
export async function applySafeFixes(
  scope: CheckScope,
  options: ProjectCheckOptions,
): Promise<string[]> {
  const applied = new Map<string, number>();
  const skipped = new Map<string, string>();
  for (let pass = 0, needsPass = true; needsPass && pass < MAX_PASSES; pass++) {
    needsPass = false;
    skipped.clear();
    for (const [root, project] of projectsIn(scope)) {
      const { findings } = await operations.check(project, options);
      for (const [path, inFile] of groupBy(findings, ({ location }) => location.path)) {
        const fixes = isTargeted(scope, join(root, path)) ? safeFixesOf(inFile) : [];
        const file = fixes.length > 0 ? project.file(path) : undefined;
        if (!file) continue;
        const name = toProjectPath(scope.base, join(root, path));
        const obstacle = tryToEdit(root, file, fixes.flat());
        if (obstacle === undefined) applied.set(name, (applied.get(name) ?? 0) + fixes.length);
        else skipped.set(name, obstacle);
        needsPass ||= obstacle === undefined || obstacle === CHANGED_MEANWHILE;
      }
    }
  }
  return [
    ...[...applied].map(([name, fixes]) => `Applied ${count(fixes, 'fix', 'fixes')} to ${name}.`),
    ...[...skipped].map(([name, why]) => `Left ${name} as it is, because ${why}.`),
  ];
}

/** Edits a file only while it holds the text that the edits were made for. Returns why it did not. */
function tryToEdit(root: string, file: SourceFile, edits: readonly TextEdit[]): string | undefined {
  const path = join(root, file.path);
  try {
    if (!isInside(root, realpathSync(path))) return 'it is a link to a file outside the project';
    const saved = readFileSync(path);
    // Writing UTF-8 over another encoding would change more than was asked for.
    if (!isUtf8(saved)) return 'it is not UTF-8';
    if (new SourceFile(path, saved.toString()).text !== file.text) return CHANGED_MEANWHILE;
    const isUnchanged = (): boolean => readFileSync(path).equals(saved);
    writeFile(path, applyToSaved(saved.toString(), edits), { isUnchanged });
    return undefined;
  } catch (error) {
    return error instanceof WriteError ? error.reason : causeOf(error);
  }
}
