import { uniqueBy } from '../../../collections';
import type { Prd } from '../../../specs/prd/prd';
import type { AuditEntry } from '../../../specs/prd/sideInputs';
import { editsBetween, type Edit } from './edits';
import { itemChanges } from './itemChanges';
import { matchLocator, type LocatorMatch } from './locators';
import { sectionChanges } from './sectionChanges';

/** An edit to existing text, with its entry in the edit audit. */
export interface AuditedEdit {
  readonly edit: Exclude<Edit, { kind: 'add' }>;
  /** The name of the item or section, if all of it was deleted or moved, which counts as one edit. */
  readonly whole: string | undefined;
  /** The entry that lists the edit at sentence level. */
  readonly entry: AuditEntry | undefined;
  /** Whether an entry lists the enclosing paragraph, item or section. */
  readonly isListedByContainer: boolean;
}

const PLACEHOLDER = /^\W*(?:todo|tbd|tbc|fixme|n\/?a|none|x+)\W*$/i;

export function isJustified({ justification }: AuditEntry): boolean {
  const text = justification ?? '';
  return /[\p{L}\p{N}]{2}/u.test(text) && !PLACEHOLDER.test(text);
}

/** Matches each edit with its entry in the edit audit. Additions need no entry, and are left out. */
export function auditEdits(before: Prd, after: Prd, entries: readonly AuditEntry[]): AuditedEdit[] {
  const { deleted, stubbed } = itemChanges(before, after);
  const removedItems = new Set([...deleted, ...stubbed.map((pair) => pair.before)]);
  const { removed: removedSections } = sectionChanges(before, after);

  const auditedEdits = editsBetween(before, after).flatMap((edit) => {
    if (edit.kind === 'add') return [];
    const { item, section, block, content } = edit.before;
    // Ignore a header deleted with its table's last row, and a "None" replaced by a first entry.
    if (edit.kind === 'delete' && (block.kind === 'header' || /^\W*none\b/i.test(content)))
      return [];
    const outer = (item && before.ownerOf(item)) ?? item;
    const removedItem = [outer, item].find((each) => each && removedItems.has(each));
    const whole =
      section && removedSections.includes(section) && edit.kind === 'delete'
        ? `§${section.name}`
        : (removedItem?.id ??
          (edit.kind === 'reorder' ? (outer?.id ?? (section && `§${section.name}`)) : undefined));

    const matches = entries
      .filter(({ kind }) => kind !== 'add')
      .map((entry): [AuditEntry, LocatorMatch[]] => [
        entry,
        [
          matchLocator(entry.locator, edit.before, before),
          ...(edit.after ? [matchLocator(entry.locator, edit.after, after)] : []),
        ],
      ]);
    const coversEdit = ([entry, match]: [AuditEntry, LocatorMatch[]]): boolean =>
      match.includes('sentence') ||
      (match.includes('around') &&
        (edit.kind === 'reorder' ? entry.kind === 'reorder' : whole !== undefined));
    const covering = matches.filter(coversEdit).map(([entry]) => entry);
    return {
      edit,
      whole,
      entry: covering.find(isJustified) ?? covering[0],
      isListedByContainer: matches.some(([, match]) => match.includes('around')),
    };
  });
  return uniqueBy(auditedEdits, (audited) =>
    audited.whole === undefined ? audited : `${audited.whole} ${audited.edit.kind === 'reorder'}`,
  );
}
