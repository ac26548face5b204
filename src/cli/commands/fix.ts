import { join } from 'node:path';
import { groupBy } from '../../core/collections';
import type { ProjectCheckOptions } from '../../core/service/check';
import { safeFixesOf } from '../../core/service/fixes';
import * as operations from '../../core/service/operations';
import type { TextEdit } from '../../core/text/edit';
import type { SourceFile } from '../../core/text/sourceFile';
import { count } from '../../core/text/wording';
import { isTargeted, projectsIn, type CheckScope } from '../../node/checkTree';
import { editFile } from '../../node/editFile';
import { toProjectPath } from '../../node/roots';
import { CHANGED_MEANWHILE, WriteError } from '../../node/write';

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

/** Returns why the file was not edited, if it was not. */
function tryToEdit(root: string, file: SourceFile, edits: readonly TextEdit[]): string | undefined {
  try {
    editFile(root, file, edits);
    return undefined;
  } catch (error) {
    if (error instanceof WriteError) return error.reason;
    throw error;
  }
}
