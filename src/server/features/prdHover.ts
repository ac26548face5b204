import { MarkupKind, type Hover, type Position } from 'vscode-languageserver';
import { reviewOf } from '../../core/prd/discover';
import type { ItemKind } from '../../core/prd/document/ids';
import type { Item } from '../../core/prd/document/items';
import { wordingOf } from '../../core/prd/document/prd';
import type { Subject } from '../../core/prd/inputs/subject';
import { contains, lineNumber } from '../../core/text/position';
import type { Session } from '../session';
import type { Place } from '../workspace';
import { joinFacts } from './labels';
import { bullets, inline, link, md, paragraphs, type Markdown } from './markdown';

const KIND_NAMES: Readonly<Record<ItemKind, string>> = {
  FR: 'Functional requirement',
  NFR: 'Non-functional requirement',
  AC: 'Acceptance criterion',
  R: 'Risk',
  OQ: 'Open question',
  TS: 'Test scenario',
};

export async function prdHover(
  { session, file }: Place,
  position: Position,
): Promise<Hover | undefined> {
  const { subject } = (await reviewOf(session.project, file.path)) ?? {};
  if (!subject) return undefined;
  const { prd } = subject;
  const id = [...prd.items, ...prd.mentions()].find((each) =>
    contains(file.rangeOf(each), position),
  );
  const item = prd.items.find((each) => each === id) ?? (id && prd.item(id.key));
  if (!id || !item) return undefined;
  return {
    contents: { kind: MarkupKind.Markdown, value: card(session, subject, item).source },
    range: file.rangeOf(id),
  };
}

function card(session: Session, { prd, published }: Subject, item: Item): Markdown {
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
