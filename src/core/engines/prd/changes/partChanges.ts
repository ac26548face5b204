import { unique } from '../../../collections';
import { isSameName, type Part } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { editsBetween } from './edits';

export interface PartChanges {
  readonly added: readonly Part[];
  readonly removed: readonly Part[];
  readonly kept: readonly { readonly before: Part; readonly after: Part }[];
}

export function partChanges(before: Prd, after: Prd): PartChanges {
  const isSame = (a: Part, b: Part): boolean =>
    (a.entry !== undefined && a.entry === b.entry) || isSameName(a.name, b.name);
  const kept = before.parts.flatMap((old) => {
    const found = after.parts.find((part) => isSame(old, part));
    return found ? { before: old, after: found } : [];
  });
  return {
    added: after.parts.filter((part) => !before.parts.some((old) => isSame(old, part))),
    removed: before.parts.filter((old) => !kept.some((pair) => pair.before === old)),
    kept,
  };
}

/** Today's sections in which text other than an item's has changed. */
export function editedParts(before: Prd, after: Prd): Part[] {
  const { kept } = partChanges(before, after);
  const edited = editsBetween(before, after).flatMap((edit) => {
    const { item, part } = edit.after ?? edit.before;
    return item
      ? []
      : (kept.find((pair) => pair.before === part || pair.after === part)?.after ?? []);
  });
  return unique(edited);
}
