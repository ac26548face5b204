/** What the editor asks about a PRD's items. */

import type { ItemKind } from '../../specs/prd/ids';
import type { Item } from '../../specs/prd/items';
import { wordingOf } from '../../specs/prd/prd';
import type { Location } from '../../text/position';
import type { PrdContext } from './inputs/context';

const KIND_NAMES: Readonly<Record<ItemKind, string>> = {
  FR: 'Functional requirement',
  NFR: 'Non-functional requirement',
  AC: 'Acceptance criterion',
  R: 'Risk',
  OQ: 'Open question',
  TS: 'Test scenario',
  SC: 'Success criterion',
  REQ: 'Requirement',
};

export interface ItemDetails {
  /** Such as "Acceptance criterion of FR-01". */
  readonly role: string;
  readonly statement: string | undefined;
  readonly criteria: readonly { id: string; text: string; location: Location }[];
  readonly mentions: readonly Location[];
  readonly isPublished: boolean;
}

export function itemDetailsOf({ prd, published }: PrdContext, item: Item): ItemDetails {
  const owner = prd.ownerOf(item);
  return {
    role: KIND_NAMES[item.kind] + (owner ? ` of ${owner.id}` : ''),
    statement: item.statement && wordingOf(item),
    criteria: prd.criteriaOf(item).map((criterion) => ({
      id: criterion.id,
      text: wordingOf(criterion),
      location: prd.file.locate(criterion),
    })),
    mentions: prd
      .mentions()
      .filter(({ key }) => key === item.key)
      .map((mention) => prd.file.locate(mention)),
    isPublished: prd.isPublished || published?.prd.item(item.key) !== undefined,
  };
}
