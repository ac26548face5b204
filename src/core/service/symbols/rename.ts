import { groupBy } from '../../collections';
import { contractOf } from '../../engines/prd';
import { findAll } from '../../markdown/prose';
import { UserError } from '../../project/userError';
import { findIds, obpiOf } from '../../specs/gzkit/ids';
import { ledgerOf } from '../../specs/gzkit/ledger';
import { criterionPrefix, idsInText } from '../../specs/prd/ids';
import { replace, type TextEdit } from '../../text/edit';
import { escapeRegExp } from '../../text/wording';
import type { IdSymbol, Symbols, Use } from './symbols';

/** Throws, with the reason, for an id that may not change. */
export function assertRenameable({ audit }: Symbols, symbol: IdSymbol): void {
  const { id } = symbol;
  if (symbol.kind === 'PRD item') {
    const { item, context } = symbol;
    if (contractOf(context)?.item(item.key))
      throw new UserError(`${id} is in a published version of the PRD, so its id is fixed.`);
    if (idsInText(id).length === 0)
      throw new UserError(`"${id}" is a heading's number. Use Renumber Requirements.`);
    return;
  }
  if (symbol.kind !== 'REQ')
    throw new UserError(
      `${id} is the name of its ${symbol.kind === 'requirement' ? 'place in its feature' : 'file and its history'}. Only a REQ or an id in a PRD can be renamed.`,
    );

  const ledger = ledgerOf(audit.project);
  const row = ledger.file.text.search(new RegExp(`${escapeRegExp(id)}(?!\\d)`));
  if (row >= 0)
    throw new UserError(
      `The ledger has fixed ${id}: line ${ledger.file.lineAt(row).index + 1} names it.`,
    );
  const obpi = audit.requirementNamed(id)?.obpi;
  if (obpi?.completion.isCompleted)
    throw new UserError(
      `The ledger has fixed ${id}: it holds the receipt that completed ${obpi.id}.`,
    );
  if (symbol.requirement.text === '')
    throw new UserError(`${id} is defined by a range. Give it a line of its own first.`);
}

/** The edits, by path. */
export async function rename(
  symbols: Symbols,
  symbol: IdSymbol,
  newId: string,
): Promise<Map<string, TextEdit[]>> {
  assertRenameable(symbols, symbol);
  const renames =
    symbol.kind === 'PRD item'
      ? itemRenames(symbols, symbol, newId.trim())
      : [[symbol, newRequirementId(symbols, symbol, newId.trim())] as const];
  const edits = await Promise.all(
    renames.map(async ([each, id]) => [
      ...(await symbols.usesOf(each)).map((use) => ({ use: withoutScope(use), id })),
      ...anchorsTo(each).map((use) => ({ use, id: id.toLowerCase() })),
    ]),
  );
  const byPath = [...groupBy(edits.flat(), ({ use }) => use.file.path)];
  return new Map(
    byPath.map(([path, inFile]) => [path, inFile.map(({ use, id }) => replace(use.file, use, id))]),
  );
}

/** The `FR-001` of `001-login/FR-001`. */
function withoutScope(use: Use): Use {
  return { ...use, start: use.start + use.file.slice(use).lastIndexOf('/') + 1 };
}

function newRequirementId({ audit }: Symbols, { id }: IdSymbol, newId: string): string {
  const [parsed] = findIds(newId);
  if (
    parsed?.kind !== 'REQ' ||
    parsed.id.length !== newId.length ||
    obpiOf(parsed.id) !== obpiOf(id)
  )
    throw new UserError(`A REQ of ${obpiOf(id)} is named ${id.replace(/(?<!\d)\d+$/, 'NN')}.`);
  if (parsed.id !== id && audit.requirementNamed(parsed.id))
    throw new UserError(`${parsed.id} is taken.`);
  if (parsed.id !== id && audit.tags.some(({ requirement }) => requirement === parsed.id))
    throw new UserError(
      `A test is already tagged ${parsed.id}, and would come to cover this REQ. Mend that tag first.`,
    );
  return parsed.id;
}

/** Renaming a requirement renames its criteria too: AC-04.1 follows FR-04. */
function itemRenames(
  symbols: Symbols,
  symbol: IdSymbol & { kind: 'PRD item' },
  newId: string,
): (readonly [IdSymbol, string])[] {
  const { item, context } = symbol;
  const [parsed] = idsInText(newId);
  if (parsed?.id !== newId || parsed.kind !== item.kind)
    throw new UserError(`The new id must be of the same kind as ${item.id}.`);
  const isTaken = [context.prd, contractOf(context)].some((prd) => prd?.item(parsed.key));
  if (isTaken && parsed.key !== item.key)
    throw new UserError(`${newId} is taken, in this or a published version.`);

  const [from, to] = [item.id, newId].map(criterionPrefix);
  const criteria = symbols
    .all()
    .filter(
      (each) =>
        each.kind === 'PRD item' &&
        context.prd.ownerOf(each.item) === item &&
        each.id.startsWith(from ?? ''),
    );
  return [
    [symbol, newId],
    ...criteria.map((each) => [each, each.id.replace(from ?? '', to ?? '')] as const),
  ];
}

/** A link to a heading spells its id in lower case. */
function anchorsTo(symbol: IdSymbol): Use[] {
  if (symbol.kind !== 'PRD item') return [];
  const { file, blocks } = symbol.context.prd;
  const anchor = new RegExp(
    String.raw`(?<=\]\(#)${escapeRegExp(symbol.id.toLowerCase())}(?![a-z\d])`,
    'g',
  );
  return blocks
    .filter(({ kind }) => kind !== 'code')
    .flatMap((block) => findAll(block, anchor))
    .map(({ start, end }) => ({ file, start, end, symbol }));
}
