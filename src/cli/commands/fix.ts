import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../core/collections';
import type { Finding } from '../../core/findings/finding';
import { checkProject, type ProjectCheckOptions } from '../../core/service/check';
import { ruleOf } from '../../core/service/rules';
import { applyToSaved, type TextEdit } from '../../core/text/edit';
import { comparePositions } from '../../core/text/position';
import { count } from '../../core/text/wording';
import { isTargeted, projectsIn, type Tree } from '../../node/checkTree';
import { replaceFile } from '../../node/files';
import { isInside, toProjectPath } from '../../node/roots';

/** Fixes that touch one another wait for the next pass. */
const MOST_PASSES = 10;

/** Says what it did to each file. */
export async function applySafeFixes(tree: Tree, options: ProjectCheckOptions): Promise<string[]> {
  const applied = new Map<string, number>();
  const skipped = new Map<string, string>();
  for (let pass = 0, hasChanged = true; hasChanged && pass < MOST_PASSES; pass++) {
    hasChanged = false;
    for (const [root, project] of projectsIn(tree)) {
      const { findings } = await checkProject(project, options);
      for (const [path, inFile] of groupBy(findings, ({ location }) => join(root, location.path))) {
        const fixes = isTargeted(tree, path) ? compatibleFixes(inFile) : [];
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
        `Applied ${count(fixes, 'fix', 'fixes')} to ${toProjectPath(tree.base, path)}.`,
    ),
    ...[...skipped].map(
      ([path, why]) => `Left ${toProjectPath(tree.base, path)} as it is, because ${why}.`,
    ),
  ];
}

function compatibleFixes(findings: readonly Finding[]): (readonly TextEdit[])[] {
  const touches = ({ range: a }: TextEdit, { range: b }: TextEdit): boolean =>
    comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;
  const chosen: (readonly TextEdit[])[] = [];
  for (const finding of findings) {
    const { fix } = finding;
    if (!fix || !('edits' in fix) || fix.needsReview || !ruleOf(finding)?.hasSafeFix) continue;
    if (!chosen.flat().some((taken) => fix.edits.some((edit) => touches(edit, taken))))
      chosen.push(fix.edits);
  }
  return chosen;
}
