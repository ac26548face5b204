import { unique } from '../../../collections';
import { isSameName, type PrdSection } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { editsBetween } from './edits';

export interface PartChanges {
  readonly added: readonly PrdSection[];
  readonly removed: readonly PrdSection[];
  readonly kept: readonly { readonly before: PrdSection; readonly after: PrdSection }[];
}

export function partChanges(before: Prd, after: Prd): PartChanges {
  const isSame = (a: PrdSection, b: PrdSection): boolean =>
    (a.entry !== undefined && a.entry === b.entry) || isSameName(a.name, b.name);
  const kept = before.sections.flatMap((old) => {
    const found = after.sections.find((part) => isSame(old, part));
    return found ? { before: old, after: found } : [];
  });
  return {
    added: after.sections.filter((part) => !before.sections.some((old) => isSame(old, part))),
    removed: before.sections.filter((old) => !kept.some((pair) => pair.before === old)),
    kept,
  };
}

/** Today's sections in which text other than an item's has changed. */
export function editedParts(before: Prd, after: Prd): PrdSection[] {
  const { kept } = partChanges(before, after);
  const edited = editsBetween(before, after).flatMap((edit) => {
    const { item, part } = edit.after ?? edit.before;
    return item
      ? []
      : (kept.find((pair) => pair.before === part || pair.after === part)?.after ?? []);
  });
  return unique(edited);
}
