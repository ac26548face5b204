import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../core/collections';
import type { ProjectCheckOptions } from '../../core/service/check';
import { safeFixesOf } from '../../core/service/fixes';
import * as operations from '../../core/service/operations';
import { applyToSaved } from '../../core/text/edit';
import { count } from '../../core/text/wording';
import { isTargeted, projectsIn, type CheckScope } from '../../node/checkTree';
import { replaceFile } from '../../node/files';
import { isInside, toProjectPath } from '../../node/roots';

/** A fix that touches another waits for the next pass. */
const MAX_PASSES = 10;

/** Returns a note for each file that was changed or skipped. */
export async function applySafeFixes(
  scope: CheckScope,
  options: ProjectCheckOptions,
): Promise<string[]> {
  const applied = new Map<string, number>();
  const skipped = new Map<string, string>();
  for (let pass = 0, hasChanged = true; hasChanged && pass < MAX_PASSES; pass++) {
    hasChanged = false;
    for (const [root, project] of projectsIn(scope)) {
      const { findings } = await operations.check(project, options);
      for (const [path, inFile] of groupBy(findings, ({ location }) => join(root, location.path))) {
        const fixes = isTargeted(scope, path) ? safeFixesOf(inFile) : [];
        const saved = fixes.length > 0 ? readFileSync(path, 'utf8') : '';
        // Writing UTF-8 over another encoding would change more than was asked for.
        if (saved.includes('\uFFFD')) skipped.set(path, 'it is not UTF-8');
        if (fixes.length > 0 && !isInside(root, realpathSync(path)))
          skipped.set(path, 'it is a link to a file outside the project');
        if (fixes.length === 0 || skipped.has(path)) continue;
        replaceFile(realpathSync(path), applyToSaved(saved, fixes.flat()), statSync(path).mode);
        applied.set(path, (applied.get(path) ?? 0) + fixes.length);
        hasChanged = true;
      }
    }
  }
  return [
    ...[...applied].map(
      ([path, fixes]) =>
        `Applied ${count(fixes, 'fix', 'fixes')} to ${toProjectPath(scope.base, path)}.`,
    ),
    ...[...skipped].map(
      ([path, why]) => `Left ${toProjectPath(scope.base, path)} as it is, because ${why}.`,
    ),
  ];
}
