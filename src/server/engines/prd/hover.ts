import type { PrdContext } from '../../../core/engines/prd';
import type { ItemKind } from '../../../core/specs/prd/ids';
import type { Item } from '../../../core/specs/prd/items';
import { wordingOf } from '../../../core/specs/prd/prd';
import { lineNumber } from '../../../core/text/position';
import type { Session } from '../../session';
import { joinFacts } from '../../features/labels';
import { bullets, inline, link, md, paragraphs, type Markdown } from '../../features/markdown';

const KIND_NAMES: Readonly<Record<ItemKind, string>> = {
  FR: 'Functional requirement',
  NFR: 'Non-functional requirement',
  AC: 'Acceptance criterion',
  R: 'Risk',
  OQ: 'Open question',
  TS: 'Test scenario',
};

export function prdItemCard(
  session: Session,
  { prd, published }: PrdContext,
  item: Item,
): Markdown {
  const linkTo = (target: Item): Markdown => link(session, target.id, prd.file.locate(target));
  const owner = prd.ownerOf(item);
  const criteria = prd.criteriaOf(item);
  const references = prd
    .mentions()
    .filter(({ key }) => key === item.key)
    .map((mention) => prd.file.locate(mention));
  const isFixed = prd.isPublished || published?.prd.item(item.key) !== undefined;
  return paragraphs([
    md`**${linkTo(item)}** ${item.title}`,
    joinFacts([
      KIND_NAMES[item.kind] + (owner ? ` of ${owner.id}` : ''),
      item.priority,
      item.stub,
      isFixed && 'published, so its id is fixed',
    ]),
    item.statement && wordingOf(item),
    bullets(criteria.map((criterion) => md`${linkTo(criterion)} ${wordingOf(criterion)}`)),
    references.length > 0 &&
      md`Referred to on ${inline(references.map((place) => link(session, `line ${lineNumber(place)}`, place)))}`,
  ]);
}
