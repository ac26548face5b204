import type { Finding } from '../findings/finding';
import type { TextEdit } from '../text/edit';
import { comparePositions } from '../text/position';
import { ruleOf } from './rules';

/** The safe fixes for one file's findings. A fix that touches an earlier one is left out. */
export function safeFixesOf(findings: readonly Finding[]): (readonly TextEdit[])[] {
  const touches = ({ range: a }: TextEdit, { range: b }: TextEdit): boolean =>
    comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;
  const chosen: (readonly TextEdit[])[] = [];
  for (const finding of findings) {
    const { fix } = finding;
    if (!fix || !('edits' in fix) || fix.needsReview || fix.path || !ruleOf(finding)?.hasSafeFix)
      continue;
    if (!chosen.flat().some((taken) => fix.edits.some((edit) => touches(edit, taken))))
      chosen.push(fix.edits);
  }
  return chosen;
}
