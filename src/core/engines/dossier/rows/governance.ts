import { groupBy, uniqueBy } from '../../../collections';
import type { SpecLink } from '../../../evidence/specLinks';
import { findIdMentions } from '../../../specs/formats';
import { commitsTouching, type Past } from '../past';
import type { Row } from '../tiers';
import { historyKeys, type DossierContext } from './context';

type GovernanceLink = Omit<SpecLink, 'via' | 'breadth'> & {
  readonly via: SpecLink['via'] | 'target' | 'commit message';
};

export async function governanceRows(
  context: DossierContext,
  past: Past | undefined,
): Promise<Row<'governance'>[]> {
  const { symbols, objective } = context;
  const written = await context.links.governing(symbols, symbols.length > 0 ? [] : objective.paths);
  const links: GovernanceLink[] = [
    ...byTarget(context),
    ...written.filter(({ via }) => via !== 'allowed folder'),
    ...(past ? byCommits(context, past) : []),
    ...written.filter(({ via }) => via === 'allowed folder'),
  ];
  const idsByPath = groupBy(symbols, ({ path }) => path);
  const keysOf = ({ symbol, path }: GovernanceLink): string[] =>
    symbol ? [symbol.id] : (idsByPath.get(path)?.map(({ id }) => id) ?? [path]);

  const linksBySpec = groupBy(links, ({ spec }) => spec);
  const rows = uniqueBy(links, ({ spec }) => spec).flatMap((strongest) => {
    const keys = (linksBySpec.get(strongest.spec) ?? [])
      .filter(({ via }) => via === strongest.via)
      .flatMap(keysOf);
    return context.specs
      .lineage(strongest.spec)
      .filter((spec) => spec === strongest.spec || !linksBySpec.has(spec))
      .map((spec): Row<'governance'> => {
        const isOwn = spec === strongest.spec;
        const place = (isOwn ? strongest.source : undefined) ?? { path: spec.file.path, line: 1 };
        return {
          doc_id: spec.id,
          kind: spec.kind,
          status: spec.status ?? null,
          link: isOwn ? strongest.via : `parent of ${strongest.spec.id}`,
          level: strongest.symbol ? 'symbol' : 'file',
          symbol: keys[0] ?? '',
          stale: past ? isStale(place.path, keys, past) : null,
          ...place,
        };
      });
  });
  return uniqueBy(rows, ({ doc_id: id, path }) => `${id} ${path}`);
}

/** A document that is not committed yet is newer than any commit. */
function isStale(path: string, keys: readonly string[], past: Past): boolean {
  const written = past.log.documentTimes.get(path) ?? Infinity;
  return keys.some((key) => past.touches(key).some(({ commit }) => commit.time > written));
}

function byTarget({ objective, links, symbols: [symbol] }: DossierContext): GovernanceLink[] {
  const { spec } = objective;
  return spec && symbol
    ? [{ spec: links.wholeOf(spec), via: 'target', path: symbol.path, symbol }]
    : [];
}

function byCommits(context: DossierContext, past: Past): GovernanceLink[] {
  const { specs, network, links } = context;
  return commitsTouching(past, historyKeys(context)).flatMap(({ commit, key }) =>
    findIdMentions([commit.subject, ...commit.trailers].join('\n')).flatMap((mention) => {
      const [spec, symbol] = [specs.specCitedBy(mention), network.symbol(key)];
      if (!spec || !symbol) return [];
      return {
        spec: links.wholeOf(spec),
        via: 'commit message',
        path: symbol.path,
        symbol,
      } as const;
    }),
  );
}
