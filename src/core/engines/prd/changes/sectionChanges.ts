import { unique } from '../../../collections';
import { isSameName, type PrdSection } from '../../../specs/prd/outline';
import type { Prd } from '../../../specs/prd/prd';
import { editsBetween } from './edits';

export interface SectionChanges {
  readonly added: readonly PrdSection[];
  readonly removed: readonly PrdSection[];
  readonly kept: readonly { readonly before: PrdSection; readonly after: PrdSection }[];
}

export function sectionChanges(before: Prd, after: Prd): SectionChanges {
  const isSame = (a: PrdSection, b: PrdSection): boolean =>
    (a.entry !== undefined && a.entry === b.entry) || isSameName(a.name, b.name);
  const kept = before.sections.flatMap((old) => {
    const found = after.sections.find((section) => isSame(old, section));
    return found ? { before: old, after: found } : [];
  });
  return {
    added: after.sections.filter((section) => !before.sections.some((old) => isSame(old, section))),
    removed: before.sections.filter((old) => !kept.some((pair) => pair.before === old)),
    kept,
  };
}

/** The current sections in which text outside items has changed. */
export function editedSections(before: Prd, after: Prd): PrdSection[] {
  const { kept } = sectionChanges(before, after);
  const edited = editsBetween(before, after).flatMap((edit) => {
    const { item, section } = edit.after ?? edit.before;
    return item
      ? []
      : (kept.find((pair) => pair.before === section || pair.after === section)?.after ?? []);
  });
  return unique(edited);
}
