import { groupBy, sum, unique } from '../../../collections';
import { isTrusted, type Edge, type Mismatch } from '../../../graph/model';
import type { Network } from '../../../graph/network';
import { compareText } from '../../../text/order';
import { folderOf } from '../../../text/paths';
import { rounded, type Row } from '../tiers';
import { siteOf } from './calls';
import type { DossierContext } from './context';
import { HUB_PERCENTILE, percentiles } from './structure';

const MISMATCH_REASONS: Readonly<Record<Mismatch, string>> = {
  'standard-method': "a standard type's method has this name",
  'no-import-path': 'no chain of imports leads to the callee',
  'free-function': 'a member call lands on a free function',
  'argument-count': 'the arguments do not fit',
  private: 'the callee is private',
  'test-code': 'production code lands on test code',
};

/** A callee with this many name-only calls, and this share of them, probably has a common name. */
const COMMON_NAME = { sites: 10, share: 0.8 };

/** The only place where `artifact_suspected` is decided. */
export function surpriseRows({ network, symbols }: DossierContext): Row<'surprises'>[] {
  const scoreOf = scorer(network);
  return unique(symbols.flatMap(({ id }) => [...network.into(id), ...network.outOf(id)]))
    .filter(
      (edge) => edge.kind === 'call' && edge.from !== edge.to && network.isProduction(edge.from),
    )
    .flatMap((edge) => {
      const { score, reasons } = scoreOf(edge);
      const suspicions = isTrusted(edge) ? [] : suspicionsOf(edge, network);
      if (score === 0 && suspicions.length === 0) return [];
      return {
        caller: edge.from,
        callee: edge.to,
        surprise_score: rounded(score),
        artifact_suspected: suspicions.length > 0,
        reasons: isTrusted(edge) ? reasons : [...reasons, 'matched by name only', ...suspicions],
        ...siteOf(network, edge),
      };
    })
    .sort(
      (a, b) =>
        Number(a.artifact_suspected) - Number(b.artifact_suspected) ||
        b.surprise_score - a.surprise_score ||
        compareText(a.caller + a.callee, b.caller + b.callee),
    );
}

function suspicionsOf({ to, mismatches = [] }: Edge, network: Network): string[] {
  const sitesOf = (edges: readonly Edge[]): number => sum(edges.map(({ sites }) => sites));
  const nameOnly = sitesOf(network.into(to).filter((edge) => !isTrusted(edge)));
  const hasCommonName =
    nameOnly >= COMMON_NAME.sites && nameOnly >= COMMON_NAME.share * sitesOf(network.into(to));
  return [
    ...mismatches.map((mismatch) => MISMATCH_REASONS[mismatch]),
    ...(hasCommonName ? [`${nameOnly} calls reach it by name alone`] : []),
  ];
}

function scorer(network: Network): (edge: Edge) => { score: number; reasons: string[] } {
  const communities = network.communities();
  const degrees = new Map(
    [...network.degrees()].map(([id, { callers, callees }]) => [id, callers + callees]),
  );
  const bridgeOf = ({ from, to }: Edge): string | undefined => {
    const [a, b] = [from, to].map((id) => communities.get(id)?.id);
    return a === undefined || b === undefined || a === b
      ? undefined
      : `${Math.min(a, b)} ${Math.max(a, b)}`;
  };
  const bridges = groupBy(network.backbone(), bridgeOf);
  const degreeOf = (id: string): number => degrees.get(id) ?? 0;
  const percentileOf = percentiles(degrees.values());
  const packageOf = (id: string): string => folderOf(network.symbol(id)?.path ?? '');

  return (edge) => {
    const bridge = bridgeOf(edge);
    // An untrusted edge is not among the bridges. Count it, or it would look rarer than it is.
    const crossings = (bridges.get(bridge)?.length ?? 0) + (isTrusted(edge) ? 0 : 1);
    const [low = 0, high = 0] = [edge.from, edge.to].map(degreeOf).sort((a, b) => a - b);
    const terms: [weight: number, reason: string][] = [];
    if (bridge !== undefined)
      terms.push([
        0.4 + 0.3 / crossings,
        crossings === 1
          ? 'the only edge between two communities'
          : `one of ${crossings} edges between two communities`,
      ]);
    if (packageOf(edge.from) !== packageOf(edge.to)) terms.push([0.2, 'crosses packages']);
    if (terms.length > 0 && isTrusted(edge) && low <= 2 && percentileOf(high) >= HUB_PERCENTILE)
      terms.push([0.1, 'joins a leaf to a hub']);
    return {
      score: sum(terms.map(([weight]) => weight)),
      reasons: terms.map(([, reason]) => reason),
    };
  };
}
