import { uniqueBy } from '../../../collections';
import type { Prd } from '../../../specs/prd/prd';
import type { AuditEntry, EditAudit } from '../../../specs/prd/sideInputs';
import { editsBetween, type Edit } from './edits';
import { itemChanges } from './itemChanges';
import { aimOf, type Aim } from './locators';
import { partChanges } from './sectionChanges';

/** An edit to what was there before, and what the edit audit says of it. */
export interface Account {
  readonly edit: Exclude<Edit, { kind: 'add' }>;
  /** The name of the item or section, when all of it was deleted or moved. That is one edit. */
  readonly whole: string | undefined;
  /** The entry that lists it at sentence level. */
  readonly entry: AuditEntry | undefined;
  /** Whether an entry lists at least something around it. */
  readonly isListedCoarsely: boolean;
}

/** Additions are the legitimate change, and need no accounting for. */
export function accountFor(before: Prd, after: Prd, audit: EditAudit | undefined): Account[] {
  const { deleted, stubbed } = itemChanges(before, after);
  const goneItems = new Set([...deleted, ...stubbed.map((pair) => pair.before)]);
  const { removed: goneParts } = partChanges(before, after);

  const accounts = editsBetween(before, after).flatMap((edit) => {
    if (edit.kind === 'add') return [];
    const { item, part, block, content } = edit.before;
    // A table's header goes with its last row, and a "None" with the first entry.
    if (edit.kind === 'delete' && (block.kind === 'header' || /^\W*none\b/i.test(content)))
      return [];
    const outer = (item && before.ownerOf(item)) ?? item;
    const goneItem = [outer, item].find((each) => each && goneItems.has(each));
    const whole =
      part && goneParts.includes(part) && edit.kind === 'delete'
        ? `§${part.name}`
        : (goneItem?.id ??
          (edit.kind === 'reorder' ? (outer?.id ?? (part && `§${part.name}`)) : undefined));

    const aims = (audit?.edits ?? [])
      .filter(({ kind }) => kind !== 'add')
      .map((entry): [AuditEntry, Aim[]] => [
        entry,
        [
          aimOf(entry.locator, edit.before, before),
          ...(edit.after ? [aimOf(entry.locator, edit.after, after)] : []),
        ],
      ]);
    const lists = ([entry, aim]: [AuditEntry, Aim[]]): boolean =>
      aim.includes('sentence') ||
      (aim.includes('around') &&
        (edit.kind === 'reorder' ? entry.kind === 'reorder' : whole !== undefined));
    return {
      edit,
      whole,
      entry: aims.find(lists)?.[0],
      isListedCoarsely: aims.some(([, aim]) => aim.includes('around')),
    };
  });
  return uniqueBy(accounts, (account) =>
    account.whole === undefined ? account : `${account.whole} ${account.edit.kind === 'reorder'}`,
  );
}
