import { groupBy, uniqueBy } from '../../../collections';
import type { CodeSymbol } from '../../../graph/model';
import { findIdMentions } from '../../../specs/formats';
import type { Spec } from '../../../specs/model';
import { compareNaturally } from '../../../text/order';
import { commitsTouching, type Past } from '../past';
import type { Row } from '../tiers';
import { historyKeys, type DossierContext } from './context';

/** The ways in which a spec can govern a symbol, from the strongest to the weakest. */
const WAYS = [
  'target',
  '@covers',
  'code span',
  'allowed path',
  'commit message',
  'allowed folder',
] as const;

/** In files. A brief that allows all of `src` says nothing about any one of them. */
const WIDEST_ALLOWED_FOLDER = 30;

interface GovernanceLink {
  readonly spec: Spec;
  readonly via: (typeof WAYS)[number];
  readonly symbol: CodeSymbol;
}

export async function governanceRows(
  context: DossierContext,
  past: Past | undefined,
): Promise<Row<'governance'>[]> {
  const links = [
    ...byTarget(context),
    ...(await context.links.throughTests(context.symbols)),
    ...byMentions(context),
    ...(past ? byCommits(context, past) : []),
  ].sort(
    (a, b) => WAYS.indexOf(a.via) - WAYS.indexOf(b.via) || compareNaturally(a.spec.id, b.spec.id),
  );

  const linksBySpec = groupBy(links, ({ spec }) => spec);
  const entries = [...linksBySpec].flatMap(([linked, all]) => {
    const strongest = all[0]?.via ?? '';
    const symbols = all.filter(({ via }) => via === strongest).map(({ symbol }) => symbol);
    return context.specs
      .lineage(linked)
      .filter((spec) => spec === linked || !linksBySpec.has(spec))
      .map((spec) => ({
        spec,
        symbols,
        link: spec === linked ? strongest : `parent of ${linked.id}`,
      }));
  });
  return uniqueBy(entries, ({ spec }) => spec).map(
    ({ spec: { id, kind, status, file }, symbols, link }) => ({
      doc_id: id,
      kind,
      status: status ?? null,
      link,
      symbol: symbols[0]?.id ?? '',
      stale: past ? isStale(file.path, symbols, past) : null,
      path: file.path,
      line: 1,
    }),
  );
}

/** A document that is not committed yet is newer than any commit. */
function isStale(path: string, symbols: readonly CodeSymbol[], past: Past): boolean {
  const written = past.log.documentTimes.get(path) ?? Infinity;
  return symbols.some(({ id }) => past.touches(id).some(({ commit }) => commit.time > written));
}

function byTarget({ objective: { spec }, symbols: [symbol] }: DossierContext): GovernanceLink[] {
  return spec && symbol ? [{ spec, via: 'target', symbol }] : [];
}

function byMentions({ specs, links, symbols, ids }: DossierContext): GovernanceLink[] {
  const paths = new Set(symbols.map(({ path }) => path));
  return specs.all
    .flatMap((spec) => links.from(spec, (path) => paths.has(path)))
    .filter(({ symbol, breadth }) => ids.has(symbol.id) && breadth <= WIDEST_ALLOWED_FOLDER)
    .map((link) => (link.breadth > 1 ? { ...link, via: 'allowed folder' } : link));
}

function byCommits(context: DossierContext, past: Past): GovernanceLink[] {
  return commitsTouching(past, historyKeys(context)).flatMap(({ commit, key }) =>
    findIdMentions([commit.subject, ...commit.trailers].join('\n')).flatMap((mention) => {
      const [spec, symbol] = [context.specs.specCitedBy(mention), context.network.symbol(key)];
      return spec && symbol ? ({ spec, via: 'commit message', symbol } as const) : [];
    }),
  );
}
