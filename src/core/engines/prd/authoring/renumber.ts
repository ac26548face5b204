import { groupBy } from '../../../collections';
import { findAll } from '../../../markdown/prose';
import { UserError } from '../../../project/userError';
import { criterionPrefix, idsInText, renumbered } from '../../../specs/prd/ids';
import type { Item } from '../../../specs/prd/items';
import type { Prd } from '../../../specs/prd/prd';
import { SplitPrd } from '../../../specs/prd/split';
import { replace, type TextEdit } from '../../../text/edit';
import type { Span } from '../../../text/position';
import { itemChanges } from '../changes/itemChanges';
import type { PrdContext } from '../inputs/context';
import { danglingReferences } from '../rules/references';

/** Numbers the unpublished items in document order, and updates every reference to them. */
export function renumber(context: PrdContext): TextEdit[] {
  const { prd } = context;
  if (prd.file instanceof SplitPrd)
    throw new UserError('This PRD is split over several files, and renumbering edits only one.');
  const published = contractOf(context);
  const newIds = new Map(planIds(prd, published).filter(([item, id]) => item.id !== id));

  const collision = danglingReferences(prd).find(({ key }) =>
    [...newIds.values()].some((id) => idsInText(id)[0]?.key === key),
  );
  if (collision) {
    const line = prd.file.lineAt(collision.start).index + 1;
    throw new UserError(
      `Line ${line} refers to ${collision.id}, which is gone. Renumbering would point it at another item, so mend it first.`,
    );
  }

  // A reference to an id that is defined twice means the item that keeps it, or else the first.
  const idFor = (key: string): string | undefined => {
    const definitions = prd.items.filter((item) => item.key === key);
    return definitions[0] && definitions.every((item) => newIds.has(item))
      ? newIds.get(definitions[0])
      : undefined;
  };
  const anchors = prd.blocks
    .filter(({ kind }) => kind !== 'code')
    .flatMap((block) => findAll(block, /(?<=\]\(#)(?:n?fr|r|oq|ts|sc)-\d+[a-z]?(?![a-z\d])/g))
    .map((hit): [Span, string | undefined] => [
      hit,
      idFor(
        idsInText(hit.match[0].replace(/^[a-z]+/, (kind) => kind.toUpperCase()))[0]?.key ?? '',
      )?.toLowerCase(),
    ]);
  const references = prd
    .mentions()
    .map((mention): [Span, string | undefined] => [mention, idFor(mention.key)]);
  return [...newIds, ...references, ...anchors].flatMap(([span, id]) =>
    id === undefined ? [] : replace(prd.file, span, id),
  );
}

/** The version whose ids are fixed. For a published PRD, that is the PRD itself. */
export function contractOf({ prd, published, historyObstacle }: PrdContext): Prd | undefined {
  if (prd.isPublished) return prd;
  if (!published && (prd.field('updates') ?? prd.field('obsoletes'))) {
    throw new UserError(
      `Its published ids cannot be spared, because the published version was not found${historyObstacle ? `: ${historyObstacle}` : ' in git'}.`,
    );
  }
  return published?.prd;
}

function planIds(prd: Prd, published: Prd | undefined): [Item, string][] {
  const unpublished = new Set(published ? itemChanges(published, prd).added : prd.items);
  const publishedItems = published?.items ?? [];
  const ids = new Map<Item, string>();

  // Not every reference to the PRD's own numbering can be found, so it is left alone.
  const numbered = prd.items.filter(({ kind }) => kind !== 'AC' && kind !== 'REQ');
  for (const [series, items] of groupBy(numbered, (item) => item.series)) {
    let last = Math.max(
      0,
      ...publishedItems
        .filter((item) => item.series === series)
        .map(({ numbers }) => numbers[0] ?? 0),
    );
    const paddedId = items.find(({ id }) => /\D0/.test(id))?.id;
    items.forEach((item, index) => {
      if (!unpublished.has(item) || item.numbers.length > 1) return;
      // FR-005a goes wherever FR-005 goes.
      const base =
        item.suffix &&
        items
          .slice(0, index)
          .findLast((each) => !each.suffix && each.numbers[0] === item.numbers[0]);
      ids.set(
        item,
        base
          ? (ids.get(base) ?? base.id) + item.suffix
          : renumbered(paddedId?.replace(/[a-z]$/, '') ?? item.id, ++last),
      );
    });
  }

  for (const owner of prd.items.filter(({ kind }) => kind === 'FR')) {
    const prefix = criterionPrefix(ids.get(owner) ?? owner.id);
    const siblings = unpublished.has(owner)
      ? []
      : publishedItems.filter((item) => published?.ownerOf(item)?.key === owner.key);
    let last = Math.max(0, ...siblings.map(({ numbers }) => numbers.at(-1) ?? 0));
    for (const item of prd.items)
      if (prd.ownerOf(item) === owner && unpublished.has(item)) ids.set(item, `${prefix}${++last}`);
  }
  return [...ids];
}
